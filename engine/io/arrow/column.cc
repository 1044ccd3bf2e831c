#include "engine/io/arrow/column.h"

#include <cstring>
#include <numeric>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/types/interval.h"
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

class SliceReader {
 public:
  // Follows any dictionaries down to the array that holds the values.
  SliceReader(const ArrowSlice& slice, const ArrowType& type)
      : slice_(slice), type_(type), array_(&slice.array), at_(slice.count), nulls_(slice.count) {
    std::iota(at_.begin(), at_.end(), slice.begin);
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

  template <typename T>
  void AppendTo(FlatColumn& column) {
    std::vector<T> values(at_.size());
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

 private:
  int64_t at() const { return at_[row_]; }
  const void* data() const { return array_->buffers[1]; }

  [[noreturn]] void Refuse(std::string_view problem) const {
    Fail(ErrorCategory::kInput, std::nullopt, "row {} of column {} {}",
         slice_.rows_before + row_ + 1, QuoteBriefly(slice_.column), problem);
  }
  [[noreturn]] void RefuseRange() const { Refuse("is out of range for " + NameOf(type_.type)); }

  // Turns indexes into the array into places in its buffers, and notes the NULLs there.
  void Locate(const ArrowType& type) {
    if (type.layout == Layout::kNull) return nulls_.assign(nulls_.size(), 1);
    row_ = 0;
    if (array_->offset < 0 || array_->n_buffers < (type.type == kVarchar ? 3 : 2))
      Refuse("is not laid out as its type says");
    const void* valid = array_->null_count != 0 ? array_->buffers[0] : nullptr;
    for (; row_ < at_.size(); ++row_) {
      if (nulls_[row_] != 0) continue;
      if (at() < 0 || at() >= array_->length || data() == nullptr)
        Refuse("lies outside its array or dictionary");
      at_[row_] += array_->offset;
      if (valid != nullptr && !Bit(valid, at())) nulls_[row_] = 1;
    }
    row_ = 0;
  }

  Int128 Exactly(Int128 value, int64_t divisor) const {
    if (value % divisor != 0)
      Refuse(type_.type == kDate ? "is not a whole day" : "is finer than a microsecond");
    return value / divisor;
  }

  Int128 Scaled() const {
    Int128 value = IntegerAt(type_, data(), at());
    if (type_.multiplier != 1 && __builtin_mul_overflow(value, type_.multiplier, &value))
      RefuseRange();
    return type_.divisor == 1 ? value : Exactly(value, type_.divisor);
  }

  Int128 Integer() const {
    const Int128 value = Scaled();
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
    } else {
      interval = Interval::Of(0, 0, Int128{Scaled()} * 1000);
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
    const auto offset = [&](int64_t index) {
      return type_.bytes == 4 ? Load<int32_t>(data(), index) : Load<int64_t>(data(), index);
    };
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
    const std::string_view text = type_.layout == Layout::kViews ? Viewed() : BetweenOffsets();
    if (text.size() > kMaxStringBytes) RefuseRange();
    if (FindInvalidUtf8(text)) Refuse("is not UTF-8");
    return text;
  }

  const ArrowSlice& slice_;
  const ArrowType& type_;
  const Range range_ = RangeOf(type_.type);
  const ArrowArray* array_;
  std::vector<int64_t> at_;  // Where each row's value lies in `array_`.
  std::vector<uint8_t> nulls_;
  size_t row_ = 0;
};

}  // namespace

void AppendArrowSlice(const ArrowSlice& slice, const ArrowType& type, FlatColumn& column) {
  SliceReader reader(slice, type);
  Dispatch(column.representation(), [&]<typename T>() { reader.AppendTo<T>(column); });
}

}  // namespace qe
