// How types are spelled.
#include <array>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/data_type.h"
#include "engine/types/time_zone.h"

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
    {"UBIGINT", kUbigint},
    {"BIGINT UNSIGNED", kUbigint},
    {"BIGINT UNSIGNED", kUnsigned63},
    {"INTEGER UNSIGNED", Unsigned(32)},
    {"INT UNSIGNED", Unsigned(32)},
    {"SMALLINT UNSIGNED", Unsigned(16)},
    {"TINYINT UNSIGNED", Unsigned(8)},
    {"UINTEGER", Unsigned(32)},
    {"USMALLINT", Unsigned(16)},
    {"UTINYINT", Unsigned(8)},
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
    {"TIMESTAMP", kTimestamp, 1},
    {"DATETIME", kTimestamp},
    {"TIMESTAMP_NS", kTimestampNs},
    {"TIMESTAMPTZ", kTimestampTz, 1},
    {"TIMESTAMPTZ_NS", kTimestampTzNs},
    {"TIME", kTimeOfDay},
    {"INTERVAL", kInterval},
    {"BLOB", kBlob},
    {"BYTEA", kBlob},
    {"BINARY", kBlob, 1},
    {"VARBINARY", kBlob, 1},
    {"UUID", kUuid},
    {"NULL", kNullType},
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

DataType TimestampWith(DataType type, int digits, Span span) {
  if (digits == 6) return type;
  if (digits != 9) FailUnsupported(span, "a precision other than microseconds or nanoseconds");
  return IsZoned(type) ? kTimestampTzNs : kTimestampNs;
}

// A name stands bare only if it is one word.
std::string FieldName(const std::string& name) {
  const bool is_word =
      !name.empty() && IsNameStart(name[0]) && std::ranges::all_of(name, IsNamePart);
  return is_word && Printable(name) == name ? name : Quote(name, '"');
}

}  // namespace

std::string NameOf(DataType type) {
  if (type.kind == TypeKind::kList) return NameOf(type.element()) + "[]";
  if (type.kind == TypeKind::kMap)
    return fmt::format("MAP({}, {})", NameOf(type.key()), NameOf(type.value()));
  if (type.kind == TypeKind::kStruct) {
    return fmt::format("STRUCT({})", Joined(type.fields(), ", ", [](const StructField& field) {
                         return FieldName(field.name) + ' ' + NameOf(field.type);
                       }));
  }
  if (type.zone() != nullptr)
    return fmt::format("{}('{}')", NameOf(type.InZone(nullptr)), type.zone()->name());
  if (type.kind == TypeKind::kDecimal && type != kUbigint)
    return fmt::format("DECIMAL({},{})", type.precision, type.scale);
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
    if (arguments.empty()) return spelling.type;
    if (IsTimestamp(spelling.type)) return TimestampWith(spelling.type, arguments[0], span);
    return spelling.type.kind == TypeKind::kDecimal ? DecimalWith(arguments, span) : spelling.type;
  }
  throw Error(ErrorCategory::kUnsupported, fmt::format("type {} is not supported", name), span,
              Suggest(name, names));
}

}  // namespace qe
