#include "engine/vectorized/key_packer.h"

#include <bit>

#include "engine/base/simd.h"

namespace qe::vectorized {
namespace {

// With its length, such a string fits in a word.
constexpr int kMaxPackedBytes = 7;

// Empty if it takes two words.
std::optional<int> BitsOf(const KeyShape& shape) {
  if (shape.representation == Representation::kDouble) return 64;
  const UInt128 span = static_cast<UInt128>(shape.range.max) - shape.range.min;
  if (span > UINT64_MAX) return std::nullopt;
  const int bits = std::bit_width(static_cast<uint64_t>(span));
  if (shape.representation != Representation::kString) return bits;
  if (shape.range.max > kMaxPackedBytes) return std::nullopt;
  return bits + 8 * static_cast<int>(shape.range.max);
}

}  // namespace

KeyPacker::KeyPacker(const std::vector<KeyShape>& shapes) {
  for (const KeyShape& shape : shapes) {
    const std::optional<int> bits = BitsOf(shape);
    Layout& layout = layouts_.emplace_back(Layout{.shape = shape, .low = Place(bits.value_or(64))});
    if (!bits) layout.high = Place(64);
    if (shape.nullable) layout.null = Place(1);
  }
}

KeyPacker::Field KeyPacker::Place(int bits) {
  if (bits == 0) return {0, 0};
  if (used_bits_ + bits > 64) {
    ++words_;
    used_bits_ = 0;
  }
  used_bits_ += bits;
  return {words_ - 1, used_bits_ - bits};
}

void KeyPacker::Intern(std::span<const Vector> keys, size_t rows) {
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].representation != Representation::kString ||
        layouts_[i].shape.range.max <= StringRef::kInlineBytes)
      continue;
    for (size_t row = 0; row < rows; ++row) {
      const StringRef& text = keys[i].as<StringRef>()[row];
      if (text.is_inline()) continue;
      numbers_.lazy_emplace(text.view(), [&, number = numbers_.size()](const auto& construct) {
        construct(strings_.Copy(text.view()), number);
      });
    }
  }
}

template <typename T>
void KeyPacker::PackColumn(const Layout& layout, const Vector& key, size_t rows,
                           uint64_t* words) const {
  const auto pack = [&](Field field, auto code_of) {
    WithSimd([=, out = words + field.word * rows, values = key.as<T>(),
              nulls = layout.null ? key.nulls : nullptr] {
      for (size_t row = 0; row < rows; ++row) {
        const uint64_t code = code_of(values[row]);
        out[row] |= (nulls != nullptr && nulls[row] != 0 ? 0 : code) << field.shift;
      }
    });
  };
  const auto min = static_cast<uint64_t>(layout.shape.range.min);
  if constexpr (std::is_same_v<T, double>) {
    pack(layout.low, OrderedBits);
  } else if constexpr (IntegerElement<T>) {
    pack(layout.low, [min](T value) { return static_cast<uint64_t>(value) - min; });
    if (layout.high)
      pack(*layout.high, [](Int128 value) { return static_cast<uint64_t>(value >> 64); });
  } else if (layout.high) {
    pack(*layout.high, [](const StringRef& text) { return text.head(); });
    for (size_t row = 0; row < rows; ++row) {
      const StringRef& text = key.as<StringRef>()[row];
      if (key.IsNull(row)) continue;
      const auto number = text.is_inline() ? numbers_.end() : numbers_.find(text.view());
      words[layout.low.word * rows + row] = text.is_inline()           ? text.tail()
                                            : number != numbers_.end() ? number->second
                                                                       : UINT64_MAX;
    }
  } else {
    pack(layout.low,
         [min, length_shift = 8 * static_cast<int>(layout.shape.range.max)](const StringRef& text) {
           return text.head() >> 32 | text.tail() << 32 | (text.size() - min) << length_shift;
         });
  }
}

const uint64_t* KeyPacker::Pack(std::span<const Vector> keys, size_t rows, Arena& arena) const {
  auto* words = arena.Filled<uint64_t>(words_ * rows, 0);
  for (size_t i = 0; i < keys.size(); ++i) {
    const Layout& layout = layouts_[i];
    const Vector key = Converted(keys[i], layout.shape.representation, rows, arena);
    Dispatch(key.representation, [&]<typename T>() { PackColumn<T>(layout, key, rows, words); });
    if (!layout.null || key.nulls == nullptr) continue;
    uint64_t* out = words + layout.null->word * rows;
    for (size_t row = 0; row < rows; ++row)
      out[row] |= uint64_t{key.nulls[row]} << layout.null->shift;
  }
  return words;
}

}  // namespace qe::vectorized
