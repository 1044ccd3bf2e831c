#include "engine/types/value_text.h"

#include <charconv>
#include <cmath>

#include "fast_float/fast_float.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

std::string_view WithoutPlus(std::string_view text) {
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

std::optional<Int128> ParseBoolean(std::string_view text) {
  const std::string word = Lowercase(text);
  if (word == "true" || word == "t" || word == "yes" || word == "1") return 1;
  if (word == "false" || word == "f" || word == "no" || word == "0") return 0;
  return std::nullopt;
}

std::optional<Int128> ParseBigint(std::string_view text) {
  text = WithoutPlus(text);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string FormatDouble(double value) {
  if (std::isnan(value)) return "NaN";
  std::string text = fmt::format("{}", value);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::optional<double> ParseDouble(std::string_view text) {
  text = WithoutPlus(Trim(text));
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  // Out of range, the value has become zero or an infinity, as IEEE arithmetic would make it.
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<Int128> ParseAsInteger(std::string_view text, DataType type) {
  text = Trim(text);
  std::optional<Int128> value;
  switch (type.kind) {
    case TypeKind::kBigint:
      value = ParseBigint(text);
      if (type.narrow_bits != 0 && value && !RangeOf(type).Contains(*value)) return std::nullopt;
      return value;
    case TypeKind::kDecimal:
      value = ParseDecimal(text, type.scale);
      return value && FitsPrecision(*value, type.precision) ? value : std::nullopt;
    case TypeKind::kBoolean: return ParseBoolean(text);
    case TypeKind::kDate: return ParseDate(text);
    case TypeKind::kTimestamp: return ParseTimestamp(text);
    case TypeKind::kInterval:
      if (const std::optional<Interval> interval = ParseInterval(text)) return interval->Pack();
      break;
    case TypeKind::kDouble:
    case TypeKind::kVarchar: break;
  }
  return std::nullopt;
}

std::optional<Value> ParseValue(std::string_view text, DataType type) {
  if (type.kind == TypeKind::kVarchar) return Value::String(std::string(text));
  if (type.kind == TypeKind::kDouble) {
    if (const std::optional<double> real = ParseDouble(text)) return Value::Double(*real);
  } else if (const std::optional<Int128> integer = ParseAsInteger(text, type)) {
    return Value::Integer(*integer);
  }
  return std::nullopt;
}

std::string FormatValue(const Value& value, DataType type) {
  switch (type.kind) {
    case TypeKind::kBoolean: return value.is_true() ? "true" : "false";
    case TypeKind::kBigint:
    case TypeKind::kDecimal: return FormatDecimal(value.integer(), type.scale);
    case TypeKind::kDouble: return FormatDouble(value.real());
    case TypeKind::kDate: return FormatDate(static_cast<int64_t>(value.integer()));
    case TypeKind::kTimestamp: return FormatTimestamp(static_cast<int64_t>(value.integer()));
    case TypeKind::kInterval: return FormatInterval(Interval::Unpack(value.integer()));
    case TypeKind::kVarchar: break;
  }
  return value.string();
}

std::optional<TypedValue> ParseNumber(std::string_view text) {
  if (text.find_first_of("eE") != std::string_view::npos) {
    const std::optional<double> real = ParseDouble(text);
    if (!real) return std::nullopt;
    return TypedValue{Value::Double(*real), kDouble};
  }
  if (const std::optional<Int128> integer = ParseBigint(text)) {
    return TypedValue{Value::Integer(*integer), kBigint};
  }
  const size_t point = text.find('.');
  const size_t scale = point == std::string_view::npos ? 0 : text.size() - point - 1;
  if (scale > kMaxPrecision) return std::nullopt;
  const std::optional<Int128> unscaled = ParseDecimal(text, static_cast<int>(scale));
  if (!unscaled) return std::nullopt;
  return TypedValue{Value::Integer(*unscaled), DecimalTypeOf(*unscaled, static_cast<int>(scale))};
}

}  // namespace qe
