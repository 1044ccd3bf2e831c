#include "engine/io/arrow/column.h"

#include <cstring>
#include <numeric>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/storage/column_items.h"
#include "engine/types/interval.h"
#include "engine/types/map_keys.h"
#include "engine/types/printed_digits.h"

namespace qe {
namespace {

using Layout = ArrowType::Layout;

// Buffers need not be aligned.
template <typename T>
T Load(const void* buffer, int64_t index) {
  T value;
  std::memcpy(&value, static_cast<const char*>(buffer) + index * sizeof(T), sizeof(T));
  return value;
}

bool Bit(const void* bits, int64_t index) {
  return ((Load<uint8_t>(bits, index / 8) >> (index % 8)) & 1) != 0;
}

// A value that is too wide for 128 bits comes back outside every type's range.
inline Int128 IntegerAt(const ArrowType& type, const void* values, int64_t at) {
  const bool is_signed = type.layout == Layout::kSigned;
  switch (type.bytes) {
    case 1: return is_signed ? Int128{Load<int8_t>(values, at)} : Load<uint8_t>(values, at);
    case 2: return is_signed ? Int128{Load<int16_t>(values, at)} : Load<uint16_t>(values, at);
    case 4: return is_signed ? Int128{Load<int32_t>(values, at)} : Load<uint32_t>(values, at);
    case 8: return is_signed ? Int128{Load<int64_t>(values, at)} : Load<uint64_t>(values, at);
    case 16: return Load<Int128>(values, at);
    default: break;
  }
  const auto low = Load<Int128>(values, 2 * at);
  return Load<Int128>(values, 2 * at + 1) == low >> 127 ? low : static_cast<Int128>(~UInt128{} / 2);
}

// Some values of an array, in any order and perhaps repeated.
struct Places {
  CountedVector<int64_t> at;
  CountedVector<uint8_t> nulls;  // 1 where the value is NULL whatever the array holds.
  CountedVector<size_t> rows;  // The row of the slice that each is in. Empty if that is its index.
};

int BuffersOf(Layout layout) {
  if (layout == Layout::kStruct || layout == Layout::kFixedList) return 1;
  const bool has_three =
      layout == Layout::kOffsets || layout == Layout::kViews || layout == Layout::kListViews;
  return has_three ? 3 : 2;
}

// A nested array's children are each read into a column of their own, and then packed.
class SliceReader {
 public:
  // Follows any dictionaries down to the array that holds the values.
  SliceReader(const ArrowSlice& slice, const ArrowArray& array, const ArrowType& type,
              Places places)
      : slice_(slice),
        type_(type),
        array_(&array),
        at_(std::move(places.at)),
        nulls_(std::move(places.nulls)),
        rows_(std::move(places.rows)) {
    for (const ArrowType& index : type.indexes) {
      Locate(index);
      if (array_->dictionary == nullptr) Refuse("has no dictionary");
      for (row_ = 0; row_ < at_.size(); ++row_) {
        if (nulls_[row_] == 0) at_[row_] = static_cast<int64_t>(IntegerAt(index, data(), at()));
      }
      array_ = array_->dictionary;
    }
    Locate(type);
  }

  void AppendTo(FlatColumn& column) {
    if (type_.layout == Layout::kStruct) return AppendStructs(column);
    if (IsNested(type_.type)) return AppendLists(column);
    Dispatch(column.representation(), [&]<typename T>() { AppendFlat<T>(column); });
  }

 private:
  template <typename T>
  void AppendFlat(FlatColumn& column) {
    CountedVector<T> values(at_.size());
    for (row_ = 0; row_ < at_.size(); ++row_) {
      if (nulls_[row_] != 0) continue;
      if constexpr (std::is_same_v<T, StringRef>) {
        values[row_] = StringRef(Text());
      } else if constexpr (std::is_same_v<T, double>) {
        values[row_] = Real();
      } else if constexpr (std::is_same_v<T, uint8_t>) {
        values[row_] = Bit(data(), at()) ? 1 : 0;
      } else {
        values[row_] = static_cast<T>(type_.type == kInterval ? PackedInterval() : Integer());
      }
    }
    column.Append(values.data(), nulls_.data(), values.size());
  }

  FlatColumn ReadChild(size_t index, Places places) const {
    const ArrowType& type = type_.children[index];
    FlatColumn values(RepresentationOf(type.type));
    if (!places.at.empty())
      SliceReader(slice_, *array_->children[index], type, std::move(places)).AppendTo(values);
    return values;
  }

  void AppendStructs(FlatColumn& column) {
    std::vector<FlatColumn> fields;
    fields.reserve(type_.children.size());
    for (size_t i = 0; i < type_.children.size(); ++i)
      fields.push_back(ReadChild(i, {at_, nulls_, rows_}));
    AppendPacked(column, [&](Packer& packer) {
      for (size_t i = 0; i < fields.size(); ++i)
        packer.Add(ItemAt(fields[i], row_, type_.children[i].type));
    });
  }

  void AppendLists(FlatColumn& column) {
    Places places;
    CountedVector<size_t> ends(at_.size());
    for (row_ = 0; row_ < at_.size(); ++row_) {
      if (nulls_[row_] != 0) continue;
      const auto [begin, end] = Elements();
      if (begin < 0 || end < begin || end > array_->children[0]->length)
        Refuse("lies outside its array of elements");
      for (auto element = static_cast<int64_t>(begin); element < end; ++element)
        places.at.push_back(element);
      ends[row_] = places.at.size();
      places.rows.resize(ends[row_], RowInSlice());
    }
    places.nulls.resize(places.at.size());
    const FlatColumn elements = ReadChild(0, std::move(places));
    size_t next = 0;
    AppendPacked(column, [&](Packer& packer) {
      for (; next < ends[row_]; ++next) packer.Add(ItemAt(elements, next, type_.children[0].type));
      if (type_.type.kind != TypeKind::kMap) return;
      if (const auto fault = FindFaultOfKeys(packer.packed(), type_.type)) Refuse(*fault);
    });
  }

  // Where the current list begins and ends in its child.
  std::pair<Int128, Int128> Elements() const {
    if (type_.layout == Layout::kFixedList)
      return {Int128{at()} * type_.bytes, Int128{at() + 1} * type_.bytes};
    const int64_t begin = OffsetAt(data(), at());
    if (type_.layout == Layout::kList) return {begin, OffsetAt(data(), at() + 1)};
    if (array_->buffers[2] == nullptr) Refuse("is not laid out as its type says");
    return {begin, Int128{begin} + OffsetAt(array_->buffers[2], at())};
  }

  void AppendPacked(FlatColumn& column, absl::FunctionRef<void(Packer&)> pack) {
    Packer packer;
    for (row_ = 0; row_ < at_.size(); ++row_) {
      if (nulls_[row_] != 0) {
        column.PushNull();
        continue;
      }
      packer.Clear();
      pack(packer);
      if (packer.packed().size() > kMaxStringBytes) Refuse("is too large");
      column.Push(StringRef(packer.packed()));
    }
  }

  size_t RowInSlice() const { return row_ < rows_.size() ? rows_[row_] : row_; }
  int64_t OffsetAt(const void* buffer, int64_t index) const {
    return type_.bytes == 4 ? Load<int32_t>(buffer, index) : Load<int64_t>(buffer, index);
  }
  int64_t at() const { return at_[row_]; }
  const void* data() const { return array_->buffers[1]; }

  [[noreturn]] void Refuse(std::string_view problem) const {
    Fail(ErrorCategory::kInput, std::nullopt, "row {} of column {} {}",
         slice_.rows_before + RowInSlice() + 1, QuoteBriefly(slice_.column), problem);
  }
  [[noreturn]] void RefuseRange() const { Refuse("is out of range for " + NameOf(type_.type)); }

  // Turns indexes into the array into places in its buffers, and notes the NULLs there.
  void Locate(const ArrowType& type) {
    if (type.layout == Layout::kNull) return nulls_.assign(nulls_.size(), 1);
    row_ = 0;
    if (array_->offset < 0 || array_->n_buffers < BuffersOf(type.layout) ||
        array_->n_children < std::ssize(type.children))
      Refuse("is not laid out as its type says");
    const bool needs_data =
        BuffersOf(type.layout) > 1 && (type.layout != Layout::kFixedBytes || type.bytes > 0);
    const void* valid = array_->null_count != 0 ? array_->buffers[0] : nullptr;
    for (; row_ < at_.size(); ++row_) {
      if (nulls_[row_] != 0) continue;
      if (at() < 0 || at() >= array_->length || (needs_data && data() == nullptr))
        Refuse("lies outside its array or dictionary");
      at_[row_] += array_->offset;
      if (valid != nullptr && !Bit(valid, at())) nulls_[row_] = 1;
    }
    row_ = 0;
  }

  Int128 Integer() const {
    Int128 value = IntegerAt(type_, data(), at());
    if (type_.multiplier != 1 && __builtin_mul_overflow(value, type_.multiplier, &value))
      RefuseRange();
    if (type_.divisor != 1) {
      if (value % type_.divisor != 0) Refuse("is not a whole day");
      value /= type_.divisor;
    }
    if (!range_.Contains(value)) RefuseRange();
    return value;
  }

  Int128 PackedInterval() const {
    const auto part = [&](int index) {
      return Load<int32_t>(data(), at() * type_.bytes / 4 + index);
    };
    std::optional<Interval> interval;
    if (type_.layout == Layout::kMonths) {
      interval = Interval::Of(part(0), 0, 0);
    } else if (type_.layout == Layout::kDaysAndMillis) {
      interval = Interval::Of(0, part(0), Int128{part(1)} * 1'000'000);
    } else if (type_.layout == Layout::kMonthsDaysAndNanos) {
      interval = Interval::Of(part(0), part(1), Load<int64_t>(data(), 2 * at() + 1));
    } else if (type_.layout == Layout::kSigned) {
      interval = type_.IntervalOf(Load<int64_t>(data(), at()));
    } else {
      interval = ParseInterval(Text());
    }
    if (!interval) RefuseRange();
    return interval->Pack();
  }

  double Real() const {
    if (type_.bytes == 8) return Load<double>(data(), at());
    return type_.bytes == 4 ? WidenFloat(Load<float>(data(), at()))
                            : WidenHalfFloat(Load<uint16_t>(data(), at()));
  }

  std::string_view Bytes(const void* buffer, int64_t begin, int64_t end, int64_t limit) const {
    if (begin < 0 || end < begin || end > limit || (buffer == nullptr && end > 0))
      Refuse("lies outside its buffer");
    return {static_cast<const char*>(buffer) + begin, static_cast<size_t>(end - begin)};
  }

  std::string_view BetweenOffsets() const {
    const auto offset = [&](int64_t index) { return OffsetAt(data(), index); };
    return Bytes(array_->buffers[2], offset(at()), offset(at() + 1),
                 offset(array_->offset + array_->length));
  }

  // A view is a size, then either the text or a prefix, a buffer's index and an offset into it.
  std::string_view Viewed() const {
    const char* view = static_cast<const char*>(data()) + 16 * at();
    const int64_t size = Load<int32_t>(view, 0);
    if (size <= 12) return Bytes(view, 4, 4 + size, 16);
    const int64_t buffer = Load<int32_t>(view, 2);
    const int64_t begin = Load<int32_t>(view, 3);
    if (buffer < 0 || buffer >= array_->n_buffers - 3) Refuse("lies outside its buffer");
    return Bytes(array_->buffers[2 + buffer], begin, begin + size,
                 Load<int64_t>(array_->buffers[array_->n_buffers - 1], buffer));
  }

  std::string_view Text() const {
    if (type_.layout == Layout::kFixedBytes)
      return Bytes(data(), at() * type_.bytes, (at() + 1) * type_.bytes, INT64_MAX);
    const std::string_view text = type_.layout == Layout::kViews ? Viewed() : BetweenOffsets();
    if (text.size() > kMaxStringBytes) RefuseRange();
    if (type_.type == kVarchar && FindInvalidUtf8(text)) Refuse("is not UTF-8");
    return text;
  }

  const ArrowSlice& slice_;
  const ArrowType& type_;
  const Range range_ = RangeOf(type_.type);
  const ArrowArray* array_;
  CountedVector<int64_t> at_;  // Where each value lies in `array_`.
  CountedVector<uint8_t> nulls_;
  CountedVector<size_t> rows_;
  size_t row_ = 0;
};

}  // namespace

void AppendArrowSlice(const ArrowSlice& slice, const ArrowType& type, FlatColumn& column) {
  Places places{CountedVector<int64_t>(slice.count), CountedVector<uint8_t>(slice.count)};
  std::iota(places.at.begin(), places.at.end(), slice.begin);
  SliceReader(slice, slice.array, type, std::move(places)).AppendTo(column);
}

}  // namespace qe
