#include "engine/types/value_text.h"

#include <charconv>
#include <cmath>

#include "fast_float/fast_float.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/binary_text.h"
#include "engine/types/decimal.h"
#include "engine/types/nested_text.h"
#include "engine/types/timestamps.h"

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

// Empty if the type would drop some of the digits.
std::optional<int64_t> ParseWholeTimestamp(std::string_view text, DataType type) {
  if (const std::optional<int64_t> plain = type == kTimestamp ? ParseTimestamp(text) : std::nullopt)
    return plain;
  const std::optional<Int128> nanos = ParseNanos(text, type);
  const std::optional<int64_t> timestamp = nanos ? TimestampAt(*nanos, type) : std::nullopt;
  return timestamp && NanosOf(*timestamp, type) == nanos ? timestamp : std::nullopt;
}

std::optional<std::string> ParseBytes(std::string_view text, DataType type) {
  if (IsNested(type)) return ParseNested(text, type);
  if (type == kUuid) return ParseUuid(text);
  return type == kBlob ? ParseBlob(text) : std::string(text);
}

std::string FormatWith(const Value& value, DataType type, bool keeps_clock_days) {
  const auto narrow = [&] { return static_cast<int64_t>(value.integer()); };
  switch (type.kind) {
    case TypeKind::kBoolean: return value.is_true() ? "true" : "false";
    case TypeKind::kBigint:
    case TypeKind::kDecimal: return FormatDecimal(value.integer(), type.scale);
    case TypeKind::kDouble: return FormatDouble(value.real());
    case TypeKind::kDate: return FormatDate(narrow());
    case TypeKind::kTimestamp: return FormatTimestamp(narrow());
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs: return FormatAnyTimestamp(narrow(), type);
    case TypeKind::kTime: return FormatTimeOfDay(narrow());
    case TypeKind::kInterval: {
      const Interval interval = Interval::Unpack(value.integer());
      return FormatInterval(keeps_clock_days ? interval : interval.Canonical());
    }
    case TypeKind::kBlob: return FormatBlob(value.string());
    case TypeKind::kUuid: return FormatUuid(value.string());
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
      return FormatNested(Item::Of(value, type), type, [&](const Value& leaf, DataType of) {
        return QuotedIfNeeded(FormatWith(leaf, of, keeps_clock_days));
      });
    case TypeKind::kNull: return "NULL";
    case TypeKind::kVarchar: break;
  }
  return value.string();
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
      if (type.is_unsigned && text.find_first_of(".eE") != std::string_view::npos) break;
      value = ParseDecimal(text, type.scale);
      return value && RangeOf(type).Contains(*value) ? value : std::nullopt;
    case TypeKind::kBoolean: return ParseBoolean(text);
    case TypeKind::kDate: return ParseDate(text);
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs: return ParseWholeTimestamp(text, type);
    case TypeKind::kTime: return ParseTimeOfDay(text);
    case TypeKind::kInterval:
      if (const std::optional<Interval> interval = ParseInterval(text)) return interval->Pack();
      break;
    case TypeKind::kDouble:
    case TypeKind::kVarchar:
    case TypeKind::kBlob:
    case TypeKind::kUuid:
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
    case TypeKind::kNull: break;
  }
  return std::nullopt;
}

std::optional<Value> ParseValue(std::string_view text, DataType type) {
  switch (TraitsOf(type.kind).storage) {
    case Storage::kBytes:
      if (std::optional<std::string> bytes = ParseBytes(text, type))
        return Value::String(*std::move(bytes));
      break;
    case Storage::kDouble:
      if (const std::optional<double> real = ParseDouble(text)) return Value::Double(*real);
      break;
    case Storage::kInteger:
      if (const std::optional<Int128> integer = ParseAsInteger(text, type))
        return Value::Integer(*integer);
      break;
  }
  return std::nullopt;
}

std::string FormatValue(const Value& value, DataType type) {
  return FormatWith(value, type, false);
}

std::string FormatExactly(const Value& value, DataType type) {
  return FormatWith(value, type, true);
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
