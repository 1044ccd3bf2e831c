#include "engine/vectorized/key_packer.h"

#include <bit>

#include "engine/base/simd.h"

namespace qe::vectorized {
namespace {

// A string of up to this many bytes fits in a word, together with its length.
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

StringRef TextOf(uint64_t head, uint64_t tail) {
  return std::bit_cast<StringRef>(std::array{head, tail});
}

constexpr std::array<uint64_t, 2> kSeeds = {0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93};

uint64_t Fold(uint64_t a, uint64_t b) {
  const UInt128 product = UInt128{a} * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// Sixteen bytes a step. The last step overlaps the one before, so none reads a partial word.
uint64_t HashLongText(std::string_view text) {
  const auto word_at = [&](size_t at) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    return word;
  };
  uint64_t hash = kSeeds[1];
  size_t at = 0;
  for (; at + 16 < text.size(); at += 16)
    hash = Fold(word_at(at) ^ kSeeds[0], word_at(at + 8) ^ hash);
  return Fold(word_at(std::min(at, text.size() - 8)) ^ kSeeds[0], word_at(text.size() - 8) ^ hash);
}

// One word of the keys, with the hash of each long string in place of its pointer. The long strings
// are listed first, since a branch on each row's length would often be mispredicted.
const uint64_t* WithTextsHashed(PackedKeys keys, size_t word, Arena& arena) {
  auto* bits = arena.Allocate<uint64_t>(keys.rows);
  auto* long_rows = arena.Allocate<uint32_t>(keys.rows);
  size_t count = 0;
  for (uint32_t row = 0; row < keys.rows; ++row) {
    bits[row] = keys.At(row, word);
    long_rows[count] = row;
    count += TextOf(keys.At(row, word - 1), bits[row]).is_inline() ? 0 : 1;
  }
  for (size_t i = 0; i < count; ++i) {
    const uint32_t ahead = long_rows[std::min(i + KeyPacker::kSpareHashes, count - 1)];
    __builtin_prefetch(std::bit_cast<const char*>(keys.At(ahead, word)));
    const StringRef text = TextOf(keys.At(long_rows[i], word - 1), bits[long_rows[i]]);
    bits[long_rows[i]] = HashLongText(text.view());
  }
  return bits;
}

}  // namespace

KeyPacker::KeyPacker(const std::vector<KeyShape>& shapes) {
  for (const KeyShape& shape : shapes) {
    const std::optional<int> bits = BitsOf(shape);
    Layout& layout = layouts_.emplace_back(Layout{.shape = shape, .low = Place(bits.value_or(64))});
    if (!bits) layout.high = Place(64);
    if (shape.nullable) layout.null = Place(1);
  }
  for (const auto& [shape, null, low, high] : layouts_) {
    if (shape.representation != Representation::kString ||
        shape.range.max <= StringRef::kInlineBytes)
      continue;
    long_texts_.resize(words_);
    long_texts_[high->word] = 1;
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
    pack(layout.low, [](const StringRef& text) { return text.head(); });
    pack(*layout.high, [](const StringRef& text) { return text.tail(); });
  } else {
    // Pack the string's bytes, and put its length above those of the longest possible string.
    pack(layout.low,
         [min, length_shift = 8 * static_cast<int>(layout.shape.range.max)](const StringRef& text) {
           return text.head() >> 32 | text.tail() << 32 | (text.size() - min) << length_shift;
         });
  }
}

PackedKeys KeyPacker::Pack(std::span<const Vector> keys, size_t rows, Arena& arena) const {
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
  return {words, rows};
}

uint32_t* KeyPacker::Hashes(PackedKeys keys, Arena& arena) const {
  auto* hashes = arena.Allocate<uint32_t>(keys.rows + kSpareHashes);
  std::fill_n(hashes + keys.rows, kSpareHashes, 0);
  if (hash_is_key()) {
    // Each step is invertible, so equal hashes mean equal keys.
    WithSimd([=] {
      for (size_t row = 0; row < keys.rows; ++row) {
        const uint32_t mixed = static_cast<uint32_t>(keys.words[row]) * 0x9E3779B1;
        hashes[row] = (mixed ^ mixed >> 15) * 0x85EBCA6B;
      }
    });
    return hashes;
  }
  auto* wide = arena.Filled<uint64_t>(keys.rows, 0);
  for (size_t word = 0; word < words_; ++word) {
    const uint64_t* bits = !long_texts_.empty() && long_texts_[word] != 0
                               ? WithTextsHashed(keys, word, arena)
                               : keys.words + word * keys.rows;
    for (size_t row = 0; row < keys.rows; ++row)
      wide[row] = Fold(wide[row] ^ bits[row] ^ kSeeds[0], kSeeds[1]);
  }
  for (size_t row = 0; row < keys.rows; ++row) hashes[row] = wide[row] * kSeeds[0] >> 32;
  return hashes;
}

void KeyPacker::OwnStrings(uint64_t* kept, Arena& strings) const {
  for (size_t word = 0; word < words_; ++word) {
    if (long_texts_[word] == 0) continue;
    const StringRef text = TextOf(kept[word - 1], kept[word]);
    if (!text.is_inline()) kept[word] = StringRef(strings.Copy(text.view())).tail();
  }
}

// The words before `word` are equal.
bool KeyPacker::IsSameText(PackedKeys keys, size_t row, const uint64_t* kept, size_t word) const {
  return !long_texts_.empty() && long_texts_[word] != 0 &&
         TextOf(kept[word - 1], kept[word]) == TextOf(kept[word - 1], keys.At(row, word));
}

}  // namespace qe::vectorized
