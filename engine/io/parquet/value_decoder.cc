#include "engine/io/parquet/value_decoder.h"

#include <cstring>
#include <limits>
#include <utility>

#include "engine/base/simd.h"
#include "engine/base/text.h"
#include "engine/types/interval.h"
#include "engine/types/printed_digits.h"

namespace qe::parquet {
namespace {

using Stored = QeParquetColumn;

constexpr const char* kContradiction =
    "contradicts the footer's statistics, so the file is corrupt";
// Before 1582-10-15, a count of days means another date in the Julian calendar.
constexpr int64_t kFirstGregorianDay = -141'427;
constexpr Int128 kInNoType = static_cast<Int128>(~UInt128{} / 2);

template <typename T>
T Unaligned(const char* bytes, size_t index = 0) {
  T value;
  std::memcpy(&value, bytes + index * sizeof(T), sizeof(T));
  return value;
}

// For 1 to 8 bytes. It reads none past them.
int64_t ShortBigEndian(const char* bytes, size_t size) {
  if (size >= 4) {
    const int64_t high = static_cast<int32_t>(__builtin_bswap32(Unaligned<uint32_t>(bytes)));
    return high << 8 * (size - 4) | __builtin_bswap32(Unaligned<uint32_t>(bytes + size - 4));
  }
  int64_t value = bytes[0] & 0x80 ? -1 : 0;
  for (size_t i = 0; i < size; ++i) value = value << 8 | static_cast<uint8_t>(bytes[i]);
  return value;
}

Int128 BigEndian(const char* bytes, size_t size) {
  if (size <= 8) return size == 0 ? kInNoType : ShortBigEndian(bytes, size);
  const size_t excess = size - std::min<size_t>(size, 16);
  const Int128 value = Int128{ShortBigEndian(bytes + excess, size - excess - 8)} << 64 |
                       __builtin_bswap64(Unaligned<uint64_t>(bytes + size - 8));
  for (size_t i = 0; i < excess; ++i) {
    if (bytes[i] != (value < 0 ? '\xff' : '\0')) return kInNoType;
  }
  return value;
}

// Nanoseconds of the day, and then the Julian day.
Int128 TimeOfInt96(const char* bytes, size_t index, bool in_nanos) {
  constexpr int64_t kJulianDayOfEpoch = 2'440'588;
  const char* value = bytes + 12 * index;
  const Int128 day = Unaligned<uint32_t>(value, 2) - kJulianDayOfEpoch;
  const auto nanos = Unaligned<uint64_t>(value);
  if (in_nanos) return day * kNanosPerDay + nanos;
  if (nanos % kNanosPerMicro != 0) {
    throw RefusedValue{index,
                       "is finer than a microsecond; make it a TIMESTAMP_NS with the option types"};
  }
  return day * kMicrosPerDay + nanos / kNanosPerMicro;
}

// One unsigned comparison tests both ends. The range must not be empty.
template <typename Load>
bool AllWithin(size_t count, Load load, Range range) {
  return WithSimd([=, min = static_cast<uint64_t>(range.min),
                   span = static_cast<uint64_t>(range.max - range.min)] {
    uint64_t outside = 0;
    for (size_t i = 0; i < count; ++i) outside |= load(i) - min > span ? 1 : 0;
    return outside == 0;
  });
}

bool CanBeStoredAs(const ArrowType& type, const Stored& stored) {
  constexpr int kMaxDecimalBytes = 32;
  const bool is_unscaled = type.multiplier == 1 && type.divisor == 1;
  const bool is_integer = stored.type == Stored::kInt32 || stored.type == Stored::kInt64;
  const auto is_fixed = [&](size_t width) {
    return stored.type == Stored::kFixedBytes && std::cmp_equal(stored.width, width);
  };
  switch (type.type.kind) {
    case TypeKind::kBoolean: return stored.type == Stored::kBoolean;
    case TypeKind::kVarchar: return stored.type == Stored::kBytes;
    case TypeKind::kDouble:
      return stored.width == type.bytes && !is_integer && stored.type != Stored::kBytes;
    case TypeKind::kDecimal:
      return is_unscaled && (is_integer || stored.type == Stored::kBytes ||
                             (stored.type == Stored::kFixedBytes && stored.width > 0 &&
                              stored.width <= kMaxDecimalBytes));
    case TypeKind::kBigint:
    case TypeKind::kDate: return is_unscaled && is_integer;
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs:
      return stored.type == Stored::kInt64 || stored.type == Stored::kInt96;
    case TypeKind::kTime: return is_integer;
    case TypeKind::kBlob:
      return stored.type == Stored::kBytes || stored.type == Stored::kFixedBytes;
    case TypeKind::kUuid: return is_fixed(kUuidBytes);
    case TypeKind::kNull: return true;
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap: return false;
    case TypeKind::kInterval: break;
  }
  if (type.layout == ArrowType::Layout::kFixedBytes) return is_fixed(3 * sizeof(uint32_t));
  if (type.layout == ArrowType::Layout::kMonths) return stored.type == Stored::kInt32;
  return stored.type ==
         (type.layout == ArrowType::Layout::kSigned ? Stored::kInt64 : Stored::kBytes);
}

}  // namespace

ValueDecoder::ValueDecoder(const ParquetFile::Field& field, const ArrowType& type,
                           const QeParquetColumn& stored, const ColumnBounds& bounds,
                           DataType read_as)
    : arrow_(type),
      type_(read_as),
      stored_as_(stored.type),
      bounds_(bounds),
      accepted_(RangeOf(type_)) {
  if (!CanBeStoredAs(type, stored))
    FailCorrupt(fmt::format("column {} is not stored as its type says", QuoteBriefly(field.name)));
  if (IsHeldAsInteger(type_) && !bounds.min.is_null())
    accepted_ = {bounds.min.integer(), bounds.max.integer()};
  representation_ = RepresentationOf(type_, accepted_);
  // A count of nanoseconds does not reach back so far.
  if (field.is_julian && (type_ == kDate || IsTimestamp(type_)) && !CountsNanoseconds(type_)) {
    first_gregorian_ = Int128{kFirstGregorianDay} * (type_ == kDate ? 1 : kMicrosPerDay);
    accepted_.min = std::max(accepted_.min, *first_gregorian_);
  }
}

const void* ValueDecoder::Decode(const StoredValues& stored, Arena& arena) const {
  if (stored.count == 0) return arena.Allocate<Int128>(0);
  if (type_ == kNullType) throw RefusedValue{0, "has a value where its type allows only NULL"};
  if (IsHeldAsBytes(type_)) return Strings(stored, arena);
  if (type_ == kDouble) return Doubles(stored, arena);
  if (type_ == kInterval) return Intervals(stored, arena);
  return Integers(stored, arena);
}

template <typename Load>
void ValueDecoder::RefuseFirst(Load load) const {
  size_t index = 0;
  while (accepted_.Contains(load(index))) ++index;
  const Int128 value = load(index);
  if (!RangeOf(type_).Contains(value))
    throw RefusedValue{index, "is out of range for " + NameOf(type_)};
  if (first_gregorian_ && value < *first_gregorian_)
    throw RefusedValue{index, "has a date before 1582-10-15 in Spark's legacy calendar"};
  throw RefusedValue{index, kContradiction};
}

template <typename Load>
const void* ValueDecoder::Checked(size_t count, Load load, Arena& arena) const {
  if constexpr (std::is_same_v<decltype(load(0)), int64_t>) {
    if (representation_ == Representation::kInt64 && accepted_.min <= accepted_.max) {
      auto* values = arena.Allocate<int64_t>(count);
      const auto copy = [=](size_t i) { return values[i] = load(i); };
      if (!AllWithin(count, copy, accepted_)) RefuseFirst(load);
      return values;
    }
  }
  const auto fill = [&]<typename T>(T* values) -> const void* {
    const Range accepted = accepted_;
    for (size_t i = 0; i < count; ++i) {
      const Int128 value = load(i);
      if (!accepted.Contains(value)) RefuseFirst(load);
      values[i] = static_cast<T>(value);
    }
    return values;
  };
  return representation_ == Representation::kInt64 ? fill(arena.Allocate<int64_t>(count))
                                                   : fill(arena.Allocate<Int128>(count));
}

const void* ValueDecoder::Integers(const StoredValues& stored, Arena& arena) const {
  const char* bytes = stored.bytes;
  const size_t width = stored.width;
  const bool is_unsigned = arrow_.layout == ArrowType::Layout::kUnsigned;
  const auto multiplier = static_cast<int64_t>(arrow_.multiplier);
  const auto checked = [&](auto load) { return Checked(stored.count, load, arena); };
  switch (stored_as_) {
    case Stored::kBoolean: {
      const auto load = [=](size_t i) -> int64_t { return Unaligned<uint8_t>(bytes, i); };
      if (!AllWithin(stored.count, load, accepted_)) RefuseFirst(load);
      return bytes;
    }
    case Stored::kInt32:
      if (is_unsigned)
        return checked([=](size_t i) -> int64_t { return Unaligned<uint32_t>(bytes, i); });
      if (multiplier != 1)
        return checked([=](size_t i) { return Unaligned<int32_t>(bytes, i) * multiplier; });
      return checked([=](size_t i) -> int64_t { return Unaligned<int32_t>(bytes, i); });
    case Stored::kInt96:
      return checked([=, in_nanos = CountsNanoseconds(type_)](size_t i) {
        return TimeOfInt96(bytes, i, in_nanos);
      });
    case Stored::kFixedBytes:
      if (width <= 8)
        return checked([=](size_t i) { return ShortBigEndian(bytes + i * width, width); });
      return checked([=](size_t i) { return BigEndian(bytes + i * width, width); });
    case Stored::kBytes:
      return checked([=](size_t i) {
        const auto value = Unaligned<std::string_view>(bytes, i);
        return BigEndian(value.data(), value.size());
      });
    default: break;
  }
  const auto load = [=](size_t i) { return Unaligned<int64_t>(bytes, i); };
  if (is_unsigned)
    return checked([=](size_t i) -> Int128 { return Unaligned<uint64_t>(bytes, i); });
  if (multiplier != 1) return checked([=](size_t i) { return Int128{load(i)} * multiplier; });
  const bool needs_no_copy = representation_ == Representation::kInt64 &&
                             accepted_.min <= accepted_.max &&
                             reinterpret_cast<uintptr_t>(bytes) % alignof(int64_t) == 0;
  return needs_no_copy && AllWithin(stored.count, load, accepted_) ? bytes : checked(load);
}

std::optional<Interval> ValueDecoder::IntervalAt(const StoredValues& stored, size_t index) const {
  if (stored_as_ == Stored::kInt32)
    return Interval::Of(Unaligned<int32_t>(stored.bytes, index), 0, 0);
  if (stored_as_ == Stored::kInt64)
    return arrow_.IntervalOf(Unaligned<int64_t>(stored.bytes, index));
  if (stored_as_ == Stored::kBytes)
    return ParseInterval(Unaligned<std::string_view>(stored.bytes, index));
  // Parquet's own INTERVAL has months, days and milliseconds.
  const auto part = [&](size_t i) -> Int128 {
    return Unaligned<uint32_t>(stored.bytes, 3 * index + i);
  };
  return Interval::Of(part(0), part(1), part(2) * 1'000'000);
}

const Int128* ValueDecoder::Intervals(const StoredValues& stored, Arena& arena) const {
  auto* values = arena.Allocate<Int128>(stored.count);
  for (size_t i = 0; i < stored.count; ++i) {
    const std::optional<Interval> interval = IntervalAt(stored, i);
    if (!interval) throw RefusedValue{i, "is out of range for " + NameOf(kInterval)};
    values[i] = interval->Pack();
  }
  return values;
}

const double* ValueDecoder::Doubles(const StoredValues& stored, Arena& arena) const {
  const size_t count = stored.count;
  auto* values = arena.Allocate<double>(count);
  if (stored.width == sizeof(double)) {
    std::memcpy(values, stored.bytes, count * sizeof(double));
  } else {
    for (size_t i = 0; i < count; ++i) {
      values[i] = stored.width == sizeof(float)
                      ? WidenFloat(Unaligned<float>(stored.bytes, i))
                      : WidenHalfFloat(Unaligned<uint16_t>(stored.bytes, i));
    }
  }
  if (bounds_.min.is_null()) return values;
  const auto is_outside = [min = bounds_.min.real(), max = bounds_.max.real()](double value) {
    return static_cast<int64_t>(value < min) | static_cast<int64_t>(max < value);
  };
  if (AllWithin(count, [=](size_t i) { return is_outside(values[i]); }, {0, 0})) return values;
  throw RefusedValue{static_cast<size_t>(std::find_if(values, values + count, is_outside) - values),
                     kContradiction};
}

const StringRef* ValueDecoder::Strings(const StoredValues& stored, Arena& arena) const {
  auto* values = arena.Allocate<StringRef>(stored.count);
  if (stored_as_ == Stored::kFixedBytes) {
    for (size_t i = 0; i < stored.count; ++i)
      new (values + i) StringRef(std::string_view(stored.bytes + i * stored.width, stored.width));
    return values;
  }
  const bool may_be_invalid = type_ == kVarchar && !stored.is_ascii;
  for (size_t i = 0; i < stored.count; ++i) {
    const auto text = Unaligned<std::string_view>(stored.bytes, i);
    if (may_be_invalid && FindInvalidUtf8(text)) throw RefusedValue{i, "is not UTF-8"};
    new (values + i) StringRef(text);
  }
  if (bounds_.min.is_null()) return values;
  const StringRef min(bounds_.min.string());
  const StringRef max(bounds_.max.string());
  for (size_t i = 0; i < stored.count; ++i) {
    if (values[i] < min || max < values[i]) throw RefusedValue{i, kContradiction};
  }
  return values;
}

}  // namespace qe::parquet
