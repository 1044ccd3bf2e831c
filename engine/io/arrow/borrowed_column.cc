#include "engine/io/arrow/borrowed_column.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "engine/base/limits.h"
#include "engine/base/text.h"

namespace qe {
namespace {

// A string of up to 12 bytes stands in place of the last three fields.
struct ArrowView {
  int32_t size;
  int32_t prefix;
  int32_t buffer;
  int32_t offset;

  const char* inline_bytes() const { return reinterpret_cast<const char*>(this) + sizeof size; }
};

// Calls visit.operator()<T>() with the C++ type of an array of integers.
template <typename Visitor>
auto WithIntegerType(const ArrowType& type, Visitor visit) {
  const auto either = [&]<typename Signed, typename Unsigned>() {
    return type.layout == ArrowType::Layout::kSigned ? visit.template operator()<Signed>()
                                                     : visit.template operator()<Unsigned>();
  };
  switch (type.bytes) {
    case 1: return either.template operator()<int8_t, uint8_t>();
    case 2: return either.template operator()<int16_t, uint16_t>();
    case 4: return either.template operator()<int32_t, uint32_t>();
    case 8: return either.template operator()<int64_t, uint64_t>();
    default: return visit.template operator()<Int128>();
  }
}

// Arrow allows anything under a NULL, and the engine only what is harmless.
template <typename To, typename From>
const To* NumbersAt(const From* values, Selection rows, const uint8_t* nulls, Arena& arena) {
  if constexpr (std::is_same_v<To, From>) {
    if (nulls == nullptr) return Gathered(values, rows, arena);
  }
  To* out = arena.Allocate<To>(rows.count);
  // NOLINTBEGIN(bugprone-signed-char-misuse): an int8_t here is a number.
  if (rows.rows == nullptr) {
    for (size_t i = 0; i < rows.count; ++i) out[i] = static_cast<To>(values[i]);
  } else {
    for (size_t i = 0; i < rows.count; ++i) out[i] = static_cast<To>(values[rows.rows[i]]);
  }
  // NOLINTEND(bugprone-signed-char-misuse)
  for (size_t i = 0; nulls != nullptr && i < rows.count; ++i) out[i] = nulls[i] != 0 ? 0 : out[i];
  return out;
}

// It reads at least 12 bytes, as a view has, so what follows a short text can make it false.
bool IsPlainlyAscii(const char* text, size_t size) {
  const auto word_at = [&](size_t at) {
    uint64_t word = 0;
    std::memcpy(&word, text + at, sizeof word);
    return word;
  };
  const size_t last = std::max(size, StringRef::kInlineBytes) - sizeof(uint64_t);
  uint64_t bits = word_at(last);
  for (size_t at = 0; at < last; at += sizeof bits) bits |= word_at(at);
  return (bits & 0x8080808080808080) == 0;
}

// The same as StringRef's constructor, but without a loop. `text` has 12 bytes that may be read.
StringRef RefWithSlack(const char* text, size_t size) {
  static constexpr auto kMasks = [] {
    std::array<UInt128, StringRef::kInlineBytes + 1> masks{};
    for (size_t i = 0; i < masks.size(); ++i) masks[i] = (UInt128{1} << (8 * i)) - 1;
    return masks;
  }();
  if (size > StringRef::kInlineBytes) return StringRef({text, size});
  UInt128 bytes = 0;
  std::memcpy(&bytes, text, StringRef::kInlineBytes);
  return std::bit_cast<StringRef>((bytes & kMasks[size]) << 32 | size);
}

}  // namespace

std::optional<BorrowedColumn> BorrowedColumn::Of(const ArrowSlice& slice, const ArrowType& type) {
  using enum ArrowType::Layout;
  const ArrowArray& array = slice.array;
  const bool is_text = type.layout == kOffsets || type.layout == kViews;
  const bool is_integer = (type.layout == kSigned || type.layout == kUnsigned) && type.bytes <= 16;
  if (!(is_text || is_integer || (type.layout == kFloat && type.bytes == 8)) ||
      !type.indexes.empty() || type.multiplier != 1 || type.divisor != 1 ||
      type.type == kInterval) {
    return std::nullopt;
  }
  if (array.offset < 0 || slice.begin + slice.count > array.length ||
      array.n_buffers < (is_text ? 3 : 2) || array.buffers[1] == nullptr ||
      std::bit_cast<uintptr_t>(array.buffers[1]) % type.bytes != 0) {
    return std::nullopt;
  }
  const BorrowedColumn column(slice, type);
  const bool is_valid = is_integer              ? column.AreIntegersInRange()
                        : type.layout == kViews ? column.AreViewsValid()
                        : !is_text              ? true
                        : type.bytes == 4       ? column.AreOffsetsValid<int32_t>()
                                                : column.AreOffsetsValid<int64_t>();
  return is_valid ? std::optional(column) : std::nullopt;
}

bool BorrowedColumn::IsNull(size_t row) const {
  const size_t bit = first_ + row;
  return HasNulls() &&
         (static_cast<const uint8_t*>(array_->buffers[0])[bit / 8] >> bit % 8 & 1) == 0;
}

bool BorrowedColumn::AreIntegersInRange() const {
  if (type_->type == kBigint) return true;
  return WithIntegerType(*type_, [&, range = RangeOf(type_->type)]<typename T>() {
    const T* values = From<T>(0);
    for (size_t row = 0; row < count_; ++row) {
      if (!range.Contains(values[row]) && !IsNull(row)) return false;
    }
    return true;
  });
}

// If the whole text is UTF-8, so is each part that does not start inside a character.
template <typename Offset>
bool BorrowedColumn::AreOffsetsValid() const {
  const Offset* offsets = From<Offset>(0);
  const auto* text = static_cast<const char*>(array_->buffers[2]);
  const Offset end = offsets[count_];
  if (text == nullptr || offsets[0] < 0 || !std::is_sorted(offsets, offsets + count_ + 1) ||
      end > static_cast<const Offset*>(array_->buffers[1])[array_->offset + array_->length] ||
      static_cast<size_t>(end - offsets[0]) > kMaxStringBytes) {
    return false;
  }
  const auto is_inside_character = [&](Offset at) { return at < end && (text[at] & 0xC0) == 0x80; };
  return type_->type != kVarchar || (!FindInvalidUtf8({text + offsets[0], text + end}) &&
                                     std::none_of(offsets, offsets + count_, is_inside_character));
}

bool BorrowedColumn::AreViewsValid() const {
  // The buffers of text follow the views, and the last buffer has their sizes.
  const auto* sizes = static_cast<const int64_t*>(array_->buffers[array_->n_buffers - 1]);
  for (size_t row = 0; row < count_; ++row) {
    const ArrowView& view = *From<ArrowView>(row);
    if (IsNull(row)) continue;
    const char* text = view.inline_bytes();
    if (view.size < 0) return false;
    if (std::cmp_greater(view.size, StringRef::kInlineBytes)) {
      if (view.buffer < 0 || view.buffer >= array_->n_buffers - 3 || view.offset < 0 ||
          int64_t{view.offset} + view.size > sizes[view.buffer]) {
        return false;
      }
      text = static_cast<const char*>(array_->buffers[2 + view.buffer]) + view.offset;
    }
    if (type_->type == kVarchar && !IsPlainlyAscii(text, view.size) &&
        FindInvalidUtf8({text, text + view.size})) {
      return false;
    }
  }
  return true;
}

template <typename Offset>
const StringRef* BorrowedColumn::ReadByOffsets(size_t begin, Selection rows, Arena& arena) const {
  const Offset* offsets = From<Offset>(begin);
  const auto* text = static_cast<const char*>(array_->buffers[2]);
  const int64_t last_with_slack = *From<Offset>(count_) - int64_t{StringRef::kInlineBytes};
  auto* out = arena.Allocate<StringRef>(rows.count);
  for (size_t i = 0; i < rows.count; ++i) {
    const Offset at = offsets[rows[i]];
    const size_t size = offsets[rows[i] + 1] - at;
    out[i] = at <= last_with_slack ? RefWithSlack(text + at, size) : StringRef({text + at, size});
  }
  return out;
}

const StringRef* BorrowedColumn::ReadViews(size_t begin, Selection rows, const uint8_t* nulls,
                                           Arena& arena) const {
  const auto* views = From<ArrowView>(begin);
  auto* out = arena.Allocate<StringRef>(rows.count);
  for (size_t i = 0; i < rows.count; ++i) {
    const ArrowView& view = views[rows[i]];
    const size_t size = nulls != nullptr && nulls[i] != 0 ? 0 : view.size;
    out[i] =
        RefWithSlack(size <= StringRef::kInlineBytes
                         ? view.inline_bytes()
                         : static_cast<const char*>(array_->buffers[2 + view.buffer]) + view.offset,
                     size);
  }
  return out;
}

ColumnValues BorrowedColumn::Read(Representation as, size_t begin, Selection rows,
                                  Arena& arena) const {
  using enum ArrowType::Layout;
  uint8_t* nulls = HasNulls() ? arena.Allocate<uint8_t>(rows.count) : nullptr;
  for (size_t i = 0; nulls != nullptr && i < rows.count; ++i)
    nulls[i] = IsNull(begin + rows[i]) ? 1 : 0;

  if (type_->layout == kFloat)
    return {NumbersAt<double>(From<double>(begin), rows, nulls, arena), nulls};
  if (type_->layout == kViews) return {ReadViews(begin, rows, nulls, arena), nulls};
  if (type_->layout == kOffsets) {
    return {type_->bytes == 4 ? ReadByOffsets<int32_t>(begin, rows, arena)
                              : ReadByOffsets<int64_t>(begin, rows, arena),
            nulls};
  }
  return WithIntegerType(*type_, [&]<typename T>() -> ColumnValues {
    if (as == Representation::kInt128)
      return {NumbersAt<Int128>(From<T>(begin), rows, nulls, arena), nulls};
    return {NumbersAt<int64_t>(From<T>(begin), rows, nulls, arena), nulls};
  });
}

}  // namespace qe
