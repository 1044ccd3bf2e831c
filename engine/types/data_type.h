// The types of values, and the ranges that proofs reason about.
//
// A DataType is a small value. What does not fit in it, such as a list's element type or a time
// zone, is interned: equal types share one TypeDetail, which lives as long as the process.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/source.h"

namespace qe {

using Int128 = __int128;
using UInt128 = unsigned __int128;

enum class TypeKind : uint8_t {
  kBoolean,
  kBigint,
  kDouble,
  kDecimal,
  kVarchar,
  kDate,           // Days since 1970-01-01.
  kTimestamp,      // Microseconds since then, in no zone.
  kInterval,       // Packed; see interval.h.
  kTimestampNs,    // Nanoseconds since 1970, in no zone.
  kTimestampTz,    // Microseconds since 1970 in UTC, which are read in the type's zone.
  kTimestampTzNs,  // Likewise, in nanoseconds.
  kTime,           // Nanoseconds since midnight.
  kBlob,
  kUuid,    // Sixteen bytes.
  kList,    // This and the next two are bytes; see packed.h.
  kStruct,  // At least one field.
  kMap,     // A list of entries, which are structs of a key and a value.
  kNull,    // Has no value but NULL. It is the element type of [] and [NULL].
};

inline constexpr auto kAllTypeKinds = [] {
  using enum TypeKind;
  return std::array{kBoolean,   kBigint,   kDouble,      kDecimal,     kVarchar,       kDate,
                    kTimestamp, kInterval, kTimestampNs, kTimestampTz, kTimestampTzNs, kTime,
                    kBlob,      kUuid,     kList,        kStruct,      kMap,           kNull};
}();

// How a value is held, in a Value and in a vector. Values of one type are equal, hashed and ordered
// as what holds them, so an operator needs to know no more than this.
enum class Storage : uint8_t { kInteger, kDouble, kBytes };

struct TypeTraits {
  Storage storage;
  bool is_number = false;
  bool is_timestamp = false;
  bool is_zoned = false;
  bool counts_nanoseconds = false;
  bool is_nested = false;
};

constexpr TypeTraits TraitsOf(TypeKind kind) {
  constexpr Storage kInteger = Storage::kInteger;
  switch (kind) {
    case TypeKind::kBoolean:
    case TypeKind::kDate:
    case TypeKind::kInterval:
    case TypeKind::kNull: return {kInteger};
    case TypeKind::kBigint:
    case TypeKind::kDecimal: return {.storage = kInteger, .is_number = true};
    case TypeKind::kDouble: return {.storage = Storage::kDouble, .is_number = true};
    case TypeKind::kTimestamp: return {.storage = kInteger, .is_timestamp = true};
    case TypeKind::kTimestampNs:
      return {.storage = kInteger, .is_timestamp = true, .counts_nanoseconds = true};
    case TypeKind::kTimestampTz:
      return {.storage = kInteger, .is_timestamp = true, .is_zoned = true};
    case TypeKind::kTimestampTzNs:
      return {
          .storage = kInteger, .is_timestamp = true, .is_zoned = true, .counts_nanoseconds = true};
    case TypeKind::kTime: return {.storage = kInteger, .counts_nanoseconds = true};
    case TypeKind::kVarchar:
    case TypeKind::kBlob:
    case TypeKind::kUuid: return {Storage::kBytes};
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap: break;
  }
  return {.storage = Storage::kBytes, .is_nested = true};
}

inline constexpr int kMaxPrecision = 38;
inline constexpr size_t kUuidBytes = 16;

class TimeZone;
struct TypeDetail;
struct StructField;

struct DataType {
  TypeKind kind = TypeKind::kBigint;
  uint8_t precision = 0;
  uint8_t scale = 0;
  // 8, 16 or 32 for TINYINT, SMALLINT and INTEGER. Only a cast's target and a table's column
  // have these types; their values compute as BIGINT.
  uint8_t narrow_bits = 0;
  // On a narrow integer, this too is only for casts and columns. On a DECIMAL it makes a UBIGINT,
  // which functions take for the DECIMAL(20,0) that holds its values.
  bool is_unsigned = false;
  const TypeDetail* detail = nullptr;

  // The precision caps at 38.
  static DataType Decimal(int precision, int scale);
  // These three throw a `limit` error for a type that nests too deep or has too many parts.
  static DataType List(DataType element);
  static DataType Struct(std::vector<StructField> fields);
  static DataType Map(DataType key, DataType value);

  // Of a LIST. That of a MAP is its entry.
  DataType element() const;
  // Of a STRUCT.
  std::span<const StructField> fields() const;
  // Of a MAP.
  DataType key() const;
  DataType value() const;

  // Null if a zoned timestamp names no zone. The binder gives such a type the session's zone, and
  // everywhere else it stands for UTC.
  const TimeZone* zone() const;
  DataType InZone(const TimeZone* zone) const;

  // The type with BIGINT for each narrow integer in it.
  DataType Computed() const;
  bool operator==(const DataType&) const = default;
};

struct StructField {
  std::string name;
  DataType type;

  bool operator==(const StructField&) const = default;
};

struct TypeDetail {
  std::vector<StructField> children;  // A LIST or MAP has one, without a name.
  const TimeZone* zone = nullptr;

  // These follow from the above.
  const TypeDetail* computed = nullptr;
  int depth = 0;
  size_t parts = 1;
  bool equal_means_same = true;
};

inline DataType DataType::element() const { return detail->children[0].type; }
inline std::span<const StructField> DataType::fields() const { return detail->children; }
inline DataType DataType::key() const { return element().fields()[0].type; }
inline DataType DataType::value() const { return element().fields()[1].type; }
inline const TimeZone* DataType::zone() const { return detail != nullptr ? detail->zone : nullptr; }
inline DataType DataType::Computed() const {
  return {.kind = kind,
          .precision = precision,
          .scale = scale,
          .is_unsigned = is_unsigned && kind == TypeKind::kDecimal,
          .detail = detail != nullptr ? detail->computed : nullptr};
}

inline constexpr DataType kBoolean{TypeKind::kBoolean};
inline constexpr DataType kBigint{TypeKind::kBigint};
inline constexpr DataType kUbigint{
    .kind = TypeKind::kDecimal, .precision = 20, .is_unsigned = true};
inline constexpr DataType kDouble{TypeKind::kDouble};
inline constexpr DataType kVarchar{TypeKind::kVarchar};
inline constexpr DataType kDate{TypeKind::kDate};
inline constexpr DataType kTimestamp{TypeKind::kTimestamp};
inline constexpr DataType kTimestampNs{TypeKind::kTimestampNs};
inline constexpr DataType kTimestampTz{TypeKind::kTimestampTz};
inline constexpr DataType kTimestampTzNs{TypeKind::kTimestampTzNs};
inline constexpr DataType kTimeOfDay{TypeKind::kTime};
inline constexpr DataType kInterval{TypeKind::kInterval};
inline constexpr DataType kBlob{TypeKind::kBlob};
inline constexpr DataType kUuid{TypeKind::kUuid};
inline constexpr DataType kNullType{TypeKind::kNull};
// What BIGINT UNSIGNED means in plan text of version 1, where it computes as a BIGINT.
inline constexpr DataType kUnsigned63{.narrow_bits = 63, .is_unsigned = true};

constexpr bool IsNumeric(DataType type) { return TraitsOf(type.kind).is_number; }
constexpr bool IsTimestamp(DataType type) { return TraitsOf(type.kind).is_timestamp; }
constexpr bool IsZoned(DataType type) { return TraitsOf(type.kind).is_zoned; }
constexpr bool CountsNanoseconds(DataType type) { return TraitsOf(type.kind).counts_nanoseconds; }
constexpr bool IsNested(DataType type) { return TraitsOf(type.kind).is_nested; }
constexpr bool IsHeldAsInteger(DataType type) {
  return TraitsOf(type.kind).storage == Storage::kInteger;
}
constexpr bool IsHeldAsBytes(DataType type) {
  return TraitsOf(type.kind).storage == Storage::kBytes;
}

// Whether no expression can tell two equal values of this type apart. 1 / x does so for 0.0 and
// -0.0, and a sum with a zoned timestamp for 1 day and 24 hours.
inline bool EqualMeansSame(DataType type) {
  return IsNested(type) ? type.detail->equal_means_same : type != kDouble && type != kInterval;
}

// `type` with what `rewrite` makes of each type in it that is not nested.
DataType MapLeafTypes(DataType type, absl::FunctionRef<DataType(DataType)> rewrite);

// As SQL spells it.
std::string NameOf(DataType type);

// The type without children that is spelled `name(arguments)`. Throws at `span` if there is none.
DataType TypeNamed(std::string_view name, std::span<const int> arguments, Span span);

// Inclusive bounds on the integers that values are held as; for a type that is held as bytes,
// on their number. They say nothing about a DOUBLE.
struct Range {
  Int128 min = 0;
  Int128 max = 0;

  bool Contains(Int128 value) const { return min <= value && value <= max; }
  bool Contains(Range other) const { return min <= other.min && other.max <= max; }
  Range Hull(Range other) const { return {std::min(min, other.min), std::max(max, other.max)}; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range kInt64Range{INT64_MIN, INT64_MAX};

// Every value that the type has.
Range RangeOf(DataType type);

}  // namespace qe
