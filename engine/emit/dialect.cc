#include "engine/emit/dialect.h"

#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/interval.h"
#include "engine/types/time_zone.h"
#include "engine/types/value_text.h"

namespace qe::emit {
namespace {

using enum SqlDialect;

constexpr char kHiddenLineFeed = '\xFF';  // No UTF-8 holds it.
constexpr size_t kLongestPostgresName = 63;

std::string Hidden(std::string quoted) {
  std::ranges::replace(quoted, '\n', kHiddenLineFeed);
  return quoted;
}

std::string Atomic(const std::string& number) {
  return number.starts_with('-') ? '(' + number + ')' : number;
}

}  // namespace

bool IsInstantInUtc(DataType type) {
  return type.kind == TypeKind::kTimestampTz && ZoneOf(type).name() == "UTC";
}

std::string Finished(std::string sql) {
  std::ranges::replace(sql, kHiddenLineFeed, '\n');
  return sql;
}

void Speller::Refuse(std::string_view what, Span span) const {
  Fail(ErrorCategory::kUnsupported, span.end > 0 ? std::optional(span) : std::nullopt,
       "{} cannot be written for {}", what, NameOf(dialect_));
}

std::string Speller::Name(std::string_view name) const {
  // PostgreSQL would truncate a longer name.
  if (Is(kPostgres) && name.size() > kLongestPostgresName) {
    Refuse(fmt::format("the name {}, of over {} bytes,", QuoteBriefly(name), kLongestPostgresName));
  }
  // Spark would substitute a variable.
  if (FindInvalidUtf8(name) || (!Is(kQe) && (name.empty() || name.find('\0') != name.npos)) ||
      (Is(kSpark) && name.find("${") != name.npos)) {
    Refuse("the name " + QuoteBriefly(name));
  }
  return Hidden(Quote(name, Is(kSpark) ? '`' : '"'));
}

std::string Speller::String(std::string_view text) const {
  if (FindInvalidUtf8(text)) Refuse("text that is not UTF-8");
  if (!Is(kQe) && text.find('\0') != text.npos) Refuse("text with a NUL character");
  // In an E'...' string, a backslash means the same under every setting of PostgreSQL's.
  if (!Is(kSpark) && !(Is(kPostgres) && text.find('\\') != text.npos))
    return Hidden(Quote(text, '\''));
  std::string quoted = Is(kSpark) ? "'" : "E'";
  for (const char c : text) {
    if (Is(kSpark) && c == '$') {
      quoted += "\\u0024";
      continue;
    }
    if (c == '\\' || c == '\'') quoted += Is(kSpark) ? '\\' : c;
    quoted += c;
  }
  return Hidden(quoted + '\'');
}

// Whether the other engine has a type that holds the same values, and treats them alike. Their
// instants have no zone of their own, so only qe's in UTC correspond. None has qe's text for a
// BLOB, and PostgreSQL's arrays of arrays must be rectangular.
bool Speller::HasType(DataType type) const {
  switch (type.kind) {
    case TypeKind::kBigint:
    case TypeKind::kDecimal: return !type.is_unsigned && !(type.narrow_bits == 8 && Is(kPostgres));
    case TypeKind::kInterval: return !Is(kSpark);
    case TypeKind::kUuid: return Is(kPostgres, kDuckdb);
    case TypeKind::kTimestampNs:
    case TypeKind::kStruct: return Is(kDuckdb);
    case TypeKind::kList: return !Is(kPostgres) || !IsNested(type.element());
    case TypeKind::kTimestampTz: return IsInstantInUtc(type) && !Is(kDatafusion);
    case TypeKind::kTimestampTzNs:
    case TypeKind::kTime:
    case TypeKind::kBlob:
    case TypeKind::kMap:
    case TypeKind::kNull: return false;
    case TypeKind::kBoolean:
    case TypeKind::kDouble:
    case TypeKind::kVarchar:
    case TypeKind::kDate:
    case TypeKind::kTimestamp: break;
  }
  return true;
}

std::string Speller::Type(DataType type) const {
  if (Is(kQe)) return Hidden(NameOf(type));
  if (type == kUbigint && Is(kDuckdb)) return NameOf(type);
  if (!HasType(type)) Refuse("the type " + NameOf(type));
  if (type.kind == TypeKind::kList)
    return Is(kSpark) ? "ARRAY<" + Type(type.element()) + '>' : Type(type.element()) + "[]";
  if (type.kind == TypeKind::kStruct) {
    return "STRUCT(" +
           Joined(type.fields(), ", ",
                  [&](const StructField& field) {
                    return Name(field.name) + ' ' + Type(field.type);
                  }) +
           ')';
  }
  if (type == kDouble && Is(kPostgres)) return "DOUBLE PRECISION";
  if (type == kVarchar && Is(kPostgres)) return "TEXT";
  if (type == kVarchar && Is(kSpark)) return "STRING";
  if (IsTimestamp(type) && Is(kSpark)) return "TIMESTAMP_NTZ";
  if (IsZoned(type)) return "TIMESTAMPTZ";
  if (type == kTimestamp && Is(kDatafusion)) return "TIMESTAMP(6)";
  return NameOf(type);
}

std::string Speller::Cast(std::string_view operand, DataType type) const {
  return fmt::format("CAST({} AS {})", operand, Type(type));
}

std::string Speller::AcrossUtc(const std::string& operand) const {
  return Is(kSpark) ? operand : fmt::format("timezone('UTC', {})", operand);
}

std::string Speller::IntervalLiteral(Int128 packed) const {
  if (Is(kQe)) return "INTERVAL " + String(FormatExactly(Value::Integer(packed), kInterval));
  const Interval interval = Interval::Unpack(packed);
  if (interval.nanos % kNanosPerMicro != 0) Refuse("an interval with nanoseconds");
  const int64_t micros = interval.nanos / kNanosPerMicro;
  if (!Is(kSpark))
    return fmt::format("INTERVAL '{} months {} days {} microseconds'", interval.months,
                       interval.days, micros);
  return fmt::format("make_interval(0, {}, 0, {}, 0, 0, {})", interval.months, interval.days,
                     FormatValue(Value::Integer(micros), DataType::Decimal(18, 6)));
}

std::string Speller::Literal(const Value& value, DataType type) const {
  if (value.is_null()) return Cast("NULL", type);
  if (Is(kSpark) && IsInstantInUtc(type)) return Literal(value, kTimestamp);
  const std::string text = FormatExactly(value, type);
  switch (type.kind) {
    case TypeKind::kBoolean: return Uppercase(text);
    case TypeKind::kBigint: return Is(kQe, kDatafusion) ? Atomic(text) : Cast(text, type);
    case TypeKind::kVarchar: return Is(kPostgres) ? Cast(String(text), type) : String(text);
    case TypeKind::kDate: return "DATE " + String(text);
    case TypeKind::kInterval: return IntervalLiteral(value.integer());
    case TypeKind::kTimestamp:
      return Is(kDatafusion) ? Cast(String(text), type) : Type(type) + ' ' + String(text);
    // As text, since some read a number through a DOUBLE, and others lose the sign of -0.0.
    case TypeKind::kDecimal:
      if (Is(kQe) && ParseNumber(text)->type == type) return Atomic(text);
      return Cast(Is(kQe) ? text : String(text), type);
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs:
    case TypeKind::kTime:
    case TypeKind::kBlob:
    case TypeKind::kUuid:
    case TypeKind::kNull: return Cast(String(text), type);
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap: return NestedLiteral(Item::Of(value, type), type);
    case TypeKind::kDouble: break;
  }
  if (!std::isfinite(value.real()))
    return Cast(std::isnan(value.real()) ? "'NaN'"
                : value.real() > 0       ? "'Infinity'"
                                         : "'-Infinity'",
                type);
  if (!Is(kQe)) return Cast(String(text), type);
  return Atomic(text.find('e') == std::string::npos ? text + "e0" : text);
}

std::string Speller::NestedLiteral(const Item& value, DataType type) const {
  if (type.kind == TypeKind::kMap && !Is(kQe)) Refuse("a map");
  if (type.kind == TypeKind::kMap)
    return fmt::format("map_from_entries({})",
                       NestedLiteral(value, DataType::List(type.element())));
  std::vector<std::string> items;
  for (const Item item : Items(value))
    items.push_back(Literal(item.ToValue(), TypeOfItem(type, items.size())));
  return type.kind == TypeKind::kStruct ? Struct(items, type) : List(items, type);
}

std::string Speller::List(std::span<const std::string> items, DataType type) const {
  if (!Is(kQe) && !HasType(type)) Refuse("the type " + NameOf(type));
  const std::string text = Joined(items, ", ");
  const std::string list =
      Is(kSpark) ? "array(" + text + ')' : (Is(kPostgres) ? "ARRAY[" : "[") + text + ']';
  return items.empty() ? Cast(list, type) : list;
}

std::string Speller::Struct(std::span<const std::string> values, DataType type) const {
  if (!Is(kQe) && !HasType(type)) Refuse("the type " + NameOf(type));
  size_t index = 0;
  return '{' +
         Joined(values, ", ",
                [&](const std::string& value) {
                  return String(type.fields()[index++].name) + ": " + value;
                }) +
         '}';
}

std::string Speller::LooseLiteral(const Value& value, DataType type) const {
  if (value.is_null()) return Literal(value, type);
  if (type == kVarchar) return String(value.string());
  const bool is_exact =
      type == kBigint || (type.kind == TypeKind::kDecimal && Is(kQe, kPostgres, kSpark));
  return is_exact ? Atomic(FormatValue(value, type)) : Literal(value, type);
}

std::string Speller::FrameOffset(const Value& value, DataType type) const {
  if (!Is(kSpark) || type != kInterval) return LooseLiteral(value, type);
  // Spark wants a literal here, and has none with both months and smaller units.
  const auto [months, days, nanos, clock_days] = Interval::Unpack(value.integer());
  if (nanos % kNanosPerMicro != 0) Refuse("an interval with nanoseconds");
  const int64_t micros = nanos / kNanosPerMicro;
  if (days == 0 && micros == 0) return fmt::format("INTERVAL {} MONTHS", months);
  if (months != 0) Refuse("a frame of months and smaller units");
  return micros == 0 ? fmt::format("INTERVAL {} DAYS", days)
                     : fmt::format("INTERVAL {} DAYS {} MICROSECONDS", days, micros);
}

std::string Speller::Canonical(const std::string& operand, DataType type) const {
  if (Is(kQe)) return operand;
  const std::string comparable = Comparable(operand, type, /*orders=*/false);
  return type == kDouble && comparable == operand ? '(' + operand + " + 0)" : comparable;
}

std::string Speller::Comparable(std::string operand, DataType type, bool orders) const {
  // To the others a month equals 30 days, or cannot be compared with them.
  if (type == kInterval && !Is(kQe)) Refuse("a comparison of intervals");
  // They disagree on where a NULL item sorts, and on whether it equals another.
  if (IsNested(type) && !Is(kQe, kDuckdb)) Refuse("a comparison of nested values");
  // DataFusion tells -0.0 from 0.0, and NaNs by their signs.
  if (type == kDouble && Is(kDatafusion))
    return fmt::format("nanvl({} + 0e0, CAST('NaN' AS DOUBLE))", operand);
  return type == kVarchar && orders && Is(kPostgres) ? operand + " COLLATE \"C\"" : operand;
}

}  // namespace qe::emit
