#include "engine/io/text/field_loader.h"

#include <algorithm>
#include <chrono>

#include "fmt/core.h"

#include "engine/base/limits.h"
#include "engine/io/text/type_guess.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kSafeDigits = 18;

// Appends the digits at `at` to `value`, modulo 2^64, and returns where they end.
const char* TakeDigits(const char* at, const char* end, uint64_t& value) {
  for (; at != end && IsDigit(*at); ++at) value = value * 10 + (*at - '0');
  return at;
}

// StringRef's constructor stores single bytes, and to load them as a word stalls the processor.
StringRef ShortString(std::string_view text) {
  const auto four_at = [&](size_t at) -> uint64_t {
    uint32_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return bytes;
  };
  const size_t size = text.size();
  uint64_t prefix = 0, tail = 0;
  if (size < 4) {
    for (size_t i = 0; i < size; ++i) prefix |= uint64_t{static_cast<uint8_t>(text[i])} << 8 * i;
  } else {
    prefix = four_at(0);
    const uint64_t last = four_at(size - 4);
    tail = size < 8 ? last >> 8 * (8 - size) : four_at(4) | last << 8 * (size - 8);
  }
  return std::bit_cast<StringRef>(std::array<uint64_t, 2>{size | prefix << 32, tail});
}

}  // namespace

FieldLoader::FieldLoader(const ColumnDefinition& definition, FlatColumn& values,
                         const FieldRules& rules)
    : definition_(definition),
      values_(values),
      range_(RangeOf(definition.type)),
      trims_(rules.trims),
      is_exact_(rules.is_exact && IsNumeric(definition.type)) {
  const TypeKind kind = definition.type.kind;
  if (kind == TypeKind::kVarchar) push_ = PushText;
  if (kind == TypeKind::kBigint || kind == TypeKind::kDecimal) push_ = PushNumber;
  if (kind == TypeKind::kDate) push_ = PushDate;
  push_plain_ = push_;
  if (rules.options != nullptr) nulls_ = rules.options->nulls;
  if (rules.spelling) respeller_.emplace(*rules.spelling, *rules.options);
  if (!nulls_.empty() || trims_ || respeller_) push_ = PushByRules;
}

void FieldLoader::PushByRules(FieldLoader& column, const TextField& field) {
  const std::string_view trimmed = Trim(field.text);
  // An empty list of NULL markers arrives as one empty marker.
  if (!trimmed.empty() && std::ranges::count(column.nulls_, trimmed) > 0)
    return column.values_.PushNull();
  TextField plain = field;
  if (column.trims_ && !field.quoted) plain.text = trimmed;
  if (column.respeller_ && !trimmed.empty()) {
    const std::optional<std::string_view> respelled = column.respeller_->Plain(trimmed);
    if (!respelled) return column.PushMissing(field);
    plain.text = *respelled;
  }
  column.push_plain_(column, plain);
}

void FieldLoader::PushMissing(const TextField& field) {
  const std::string_view trimmed = Trim(field.text);
  if (trimmed.empty() || (nulls_.empty() && IsMissingMarker(trimmed))) return values_.PushNull();
  const bool is_too_fine = definition_.type == kTimestamp && IsTimeWithNanoseconds(trimmed, {});
  Fail(field, fmt::format("cannot read {}{} as {}", is_too_fine ? "the nanoseconds of " : "",
                          QuoteBriefly(field.text), NameOf(definition_.type)));
}

// `value` is what the column's type makes of the field.
void FieldLoader::RequireExact(const TextField& field, const Value& value) const {
  const DataType type = definition_.type;
  const std::string_view text = Trim(field.text);
  TypeGuess guess;
  // A code such as 007 is no number, and an integer of 17 digits is no DOUBLE.
  bool is_same = guess.Add(text) && (type != kDouble || guess.Add("1e0"));
  if (type == kDouble) {
    is_same = is_same && guess.Type() == kDouble;
  } else if (guess.Type() == kDouble) {
    is_same = is_same && ParseDouble(text) == ParseDouble(FormatValue(value, type));
  } else {
    const size_t zeros = text.size() - 1 - text.find_last_not_of('0');
    is_same = is_same && guess.fraction_digits() <= type.scale + zeros;
  }
  if (!is_same) Fail(field, fmt::format("{} would change as {}", QuoteBriefly(text), NameOf(type)));
}

void FieldLoader::Fail(const TextField& field, std::string_view problem) const {
  throw TextFault{.begin = field.begin,
                  .end = field.begin + field.text.size() + (field.quoted ? 2 : 0),
                  .message = fmt::format("{} for column '{}'", problem, definition_.name),
                  .is_of_value = true};
}

void FieldLoader::PushText(FieldLoader& column, const TextField& field) {
  if (field.text.empty() || field.text.size() > StringRef::kInlineBytes)
    return PushAny(column, field);
  column.values_.Push(ShortString(field.text));
}

// Digits that need no rounding and cannot overflow.
void FieldLoader::PushNumber(FieldLoader& column, const TextField& field) {
  const size_t scale = column.definition_.type.scale;
  const bool negative = field.text.starts_with('-');
  const char* const begin = field.text.data() + (negative ? 1 : 0);
  const char* const end = field.text.data() + field.text.size();
  uint64_t digits = 0;
  const char* at = TakeDigits(begin, end, digits);
  const size_t whole = at - begin;
  size_t fraction = 0;
  if (scale > 0 && at != end && *at == '.') {
    fraction = end - at - 1;
    at = TakeDigits(at + 1, end, digits);
  }
  if (at != end || whole == 0 || fraction > scale || whole + scale > kSafeDigits ||
      (column.is_exact_ && whole > 1 && *begin == '0'))
    return PushAny(column, field);
  for (; fraction < scale; ++fraction) digits *= 10;
  const int64_t value = static_cast<int64_t>(digits) * (negative ? -1 : 1);
  if (!column.range_.Contains(value)) return PushAny(column, field);
  if (column.values_.representation() == Representation::kInt64) return column.values_.Push(value);
  column.values_.Push(Int128{value});
}

void FieldLoader::PushDate(FieldLoader& column, const TextField& field) {
  const std::string_view text = field.text;
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return PushAny(column, field);
  bool all_digits = true;
  const auto two_digits = [&](size_t at) -> uint8_t {
    all_digits &= IsDigit(text[at]) && IsDigit(text[at + 1]);
    return (text[at] - '0') * 10 + (text[at + 1] - '0');
  };
  const int year = two_digits(0) * 100 + two_digits(2);
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(two_digits(5)),
                                         std::chrono::day(two_digits(8))};
  if (!all_digits || year == 0 || !date.ok()) return PushAny(column, field);
  column.values_.Push<int64_t>(std::chrono::sys_days(date).time_since_epoch().count());
}

void FieldLoader::PushAny(FieldLoader& column, const TextField& field) {
  FlatColumn& values = column.values_;
  const DataType type = column.definition_.type;
  if (type == kVarchar) {
    if (field.text.size() > kMaxStringBytes) column.Fail(field, "the text is too long");
    return field.text.empty() && !field.quoted ? values.PushNull()
                                               : values.Push(StringRef(field.text));
  }
  if (type == kDouble) {
    if (const std::optional<double> real = ParseDouble(field.text)) {
      if (column.is_exact_) column.RequireExact(field, Value::Double(*real));
      return values.Push(*real);
    }
  } else if (const std::optional<Int128> integer = ParseAsInteger(field.text, type)) {
    if (column.is_exact_) column.RequireExact(field, Value::Integer(*integer));
    return Dispatch(values.representation(), [&]<typename T>() {
      if constexpr (IntegerElement<T>) values.Push(static_cast<T>(*integer));
    });
  }
  column.PushMissing(field);
}

}  // namespace qe
