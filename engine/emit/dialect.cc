#include "engine/emit/dialect.h"

#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/interval.h"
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

std::string Speller::Type(DataType type) const {
  if (Is(kQe)) return NameOf(type);
  if (type.is_unsigned || (type.narrow_bits == 8 && Is(kPostgres)) ||
      (type == kInterval && Is(kSpark))) {
    Refuse("the type " + NameOf(type));
  }
  if (type == kDouble && Is(kPostgres)) return "DOUBLE PRECISION";
  if (type == kVarchar && Is(kPostgres)) return "TEXT";
  if (type == kVarchar && Is(kSpark)) return "STRING";
  if (type == kTimestamp && Is(kSpark)) return "TIMESTAMP_NTZ";
  if (type == kTimestamp && Is(kDatafusion)) return "TIMESTAMP(6)";
  return NameOf(type);
}

std::string Speller::Cast(std::string_view operand, DataType type) const {
  return fmt::format("CAST({} AS {})", operand, Type(type));
}

std::string Speller::IntervalLiteral(Int128 packed) const {
  const auto [months, days, micros] = Interval::Unpack(packed);
  if (Is(kQe)) return "INTERVAL " + String(FormatValue(Value::Integer(packed), kInterval));
  if (!Is(kSpark))
    return fmt::format("INTERVAL '{} months {} days {} microseconds'", months, days, micros);
  return fmt::format("make_interval(0, {}, 0, {}, 0, 0, {})", months, days,
                     FormatValue(Value::Integer(micros), DataType::Decimal(18, 6)));
}

std::string Speller::Literal(const Value& value, DataType type) const {
  if (value.is_null()) return Cast("NULL", type);
  const std::string text = FormatValue(value, type);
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
  const auto [months, days, micros] = Interval::Unpack(value.integer());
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
  // DataFusion tells -0.0 from 0.0, and NaNs by their signs.
  if (type == kDouble && Is(kDatafusion))
    return fmt::format("nanvl({} + 0e0, CAST('NaN' AS DOUBLE))", operand);
  return type == kVarchar && orders && Is(kPostgres) ? operand + " COLLATE \"C\"" : operand;
}

}  // namespace qe::emit
