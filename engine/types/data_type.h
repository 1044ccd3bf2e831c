// The types of values, and the ranges that proofs reason about.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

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
  kDate,       // Days since 1970-01-01.
  kTimestamp,  // Microseconds since then, in no zone.
  kInterval,   // Packed; see calendar.h.
};

inline constexpr int kMaxPrecision = 38;

struct DataType {
  TypeKind kind = TypeKind::kBigint;
  uint8_t precision = 0;
  uint8_t scale = 0;
  // 8, 16 or 32 for TINYINT, SMALLINT and INTEGER. Only a cast's target and a table's column
  // have these types; their values compute as BIGINT.
  uint8_t narrow_bits = 0;
  // This too is only for casts and columns. BIGINT UNSIGNED has 63 bits, since its values compute
  // as BIGINT.
  bool is_unsigned = false;

  // The precision caps at 38.
  static DataType Decimal(int precision, int scale);
  DataType Computed() const { return {kind, precision, scale}; }
  bool operator==(const DataType&) const = default;
};

inline constexpr DataType kBoolean{TypeKind::kBoolean};
inline constexpr DataType kBigint{TypeKind::kBigint};
inline constexpr DataType kDouble{TypeKind::kDouble};
inline constexpr DataType kVarchar{TypeKind::kVarchar};
inline constexpr DataType kDate{TypeKind::kDate};
inline constexpr DataType kTimestamp{TypeKind::kTimestamp};
inline constexpr DataType kInterval{TypeKind::kInterval};

constexpr bool IsNumeric(DataType type) {
  return type.kind == TypeKind::kBigint || type.kind == TypeKind::kDecimal ||
         type.kind == TypeKind::kDouble;
}

// Whether values of the type are held as integers, and ordered as those are.
constexpr bool IsHeldAsInteger(DataType type) {
  return type.kind != TypeKind::kDouble && type.kind != TypeKind::kVarchar;
}

std::string NameOf(DataType type);

// The type spelled `name(arguments)`. Throws at `span` if there is none.
DataType TypeNamed(std::string_view name, std::span<const int> arguments, Span span);

// Inclusive bounds on the integers that values are held as; for VARCHAR, on lengths in bytes.
// They say nothing about a DOUBLE.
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
