#include "engine/types/data_type.h"

#include <array>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

constexpr DataType NarrowInteger(uint8_t bits) { return {.narrow_bits = bits}; }
constexpr DataType Unsigned(uint8_t bits) { return {.narrow_bits = bits, .is_unsigned = true}; }

struct Spelling {
  std::string_view name;
  DataType type;
  size_t max_arguments = 0;
};

constexpr DataType kDefaultDecimal{TypeKind::kDecimal, kMaxPrecision, 10};

// A type prints under its first spelling. A VARCHAR's length is accepted and not enforced.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"BOOLEAN", kBoolean},
    {"BOOL", kBoolean},
    {"BIGINT", kBigint},
    {"INT8", kBigint},
    {"INTEGER", NarrowInteger(32)},
    {"INT", NarrowInteger(32)},
    {"INT4", NarrowInteger(32)},
    {"SMALLINT", NarrowInteger(16)},
    {"INT2", NarrowInteger(16)},
    {"TINYINT", NarrowInteger(8)},
    {"BIGINT UNSIGNED", Unsigned(63)},
    {"INTEGER UNSIGNED", Unsigned(32)},
    {"INT UNSIGNED", Unsigned(32)},
    {"SMALLINT UNSIGNED", Unsigned(16)},
    {"TINYINT UNSIGNED", Unsigned(8)},
    {"DOUBLE", kDouble},
    {"FLOAT8", kDouble},
    {"FLOAT4", kDouble},
    {"FLOAT", kDouble, 1},
    {"REAL", kDouble},
    {"DECIMAL", kDefaultDecimal, 2},
    {"NUMERIC", kDefaultDecimal, 2},
    {"VARCHAR", kVarchar, 1},
    {"CHAR", kVarchar, 1},
    {"CHARACTER", kVarchar, 1},
    {"TEXT", kVarchar},
    {"STRING", kVarchar},
    {"DATE", kDate},
    {"TIMESTAMP", kTimestamp},
    {"DATETIME", kTimestamp},
    {"INTERVAL", kInterval},
});

DataType DecimalWith(std::span<const int> arguments, Span span) {
  const int precision = arguments[0];
  const int scale = arguments.size() > 1 ? arguments[1] : 0;
  if (precision < 1 || precision > kMaxPrecision || scale > precision) {
    Fail(ErrorCategory::kBind, span,
         "a DECIMAL's precision must be from 1 to 38, and its scale at most that");
  }
  return DataType::Decimal(precision, scale);
}

}  // namespace

DataType DataType::Decimal(int precision, int scale) {
  return {TypeKind::kDecimal, static_cast<uint8_t>(std::clamp(precision, 1, kMaxPrecision)),
          static_cast<uint8_t>(scale)};
}

std::string NameOf(DataType type) {
  if (type.kind == TypeKind::kDecimal) {
    return fmt::format("DECIMAL({},{})", type.precision, type.scale);
  }
  for (const Spelling& spelling : kSpellings) {
    if (spelling.type == type) return std::string(spelling.name);
  }
  FailInvariant("every type has a name");
}

DataType TypeNamed(std::string_view name, std::span<const int> arguments, Span span) {
  std::vector<std::string> names;
  for (const Spelling& spelling : kSpellings) {
    names.emplace_back(spelling.name);
    if (!EqualsIgnoringCase(spelling.name, name)) continue;
    if (arguments.size() > spelling.max_arguments) {
      Fail(ErrorCategory::kBind, span, "too many arguments for type {}", spelling.name);
    }
    const bool sized = spelling.type.kind == TypeKind::kDecimal && !arguments.empty();
    return sized ? DecimalWith(arguments, span) : spelling.type;
  }
  throw Error(ErrorCategory::kUnsupported, fmt::format("type {} is not supported", name), span,
              Suggest(name, names));
}

Range RangeOf(DataType type) {
  switch (type.kind) {
    case TypeKind::kBoolean: return {0, 1};
    case TypeKind::kBigint: {
      if (type.is_unsigned) return {0, (Int128{1} << type.narrow_bits) - 1};
      const Int128 half = Int128{1} << ((type.narrow_bits == 0 ? 64 : type.narrow_bits) - 1);
      return {-half, half - 1};
    }
    case TypeKind::kDecimal:
      return {1 - PowerOfTen(type.precision), PowerOfTen(type.precision) - 1};
    case TypeKind::kVarchar: return {0, kMaxStringBytes};
    case TypeKind::kDate: return kDateRange;
    case TypeKind::kTimestamp: return kTimestampRange;
    case TypeKind::kInterval: return kIntervalRange;
    case TypeKind::kDouble: break;
  }
  return {};
}

}  // namespace qe
