#include "engine/io/text/type_guess.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

constexpr size_t kMaxInferredScale = 6;
constexpr int kInt64Digits = 18;
constexpr size_t kExactDoubleDigits = 15;
constexpr size_t kDoubleDigits = 17;

size_t CountDigits(std::string_view text) {
  return std::ranges::find_if_not(text, IsDigit) - text.begin();
}

// Counts the significant digits of `number`, which is digits with a point among them.
size_t CountSignificant(std::string_view number) {
  const size_t first = number.find_first_not_of("0.");
  if (first == std::string_view::npos) return 0;
  return std::ranges::count_if(number.substr(first, number.find_last_not_of("0.") + 1 - first),
                               IsDigit);
}

}  // namespace

bool IsSameNumber(std::string_view text, const Value& value, DataType type) {
  TypeGuess guess;
  // A code such as 007 is no number, and an integer of 17 digits is no DOUBLE.
  if (!guess.Add(text)) return false;
  if (type == kDouble) return guess.Add("1e0") && guess.Type() == kDouble;
  if (guess.Type() == kDouble) return ParseDouble(text) == ParseDouble(FormatValue(value, type));
  const size_t zeros = text.size() - 1 - text.find_last_not_of('0');
  return guess.fraction_digits() <= type.scale + zeros;
}

bool TypeGuess::Add(std::string_view field, bool is_string) {
  Shape shape = is_string ? ShapeOfTime(field) : ShapeOf(field);
  if (shape == kText && is_string && TypeGuess().ShapeOf(field) == kNonFinite) shape = kNonFinite;
  if (shape == kText) return false;
  shapes_ |= shape;
  return true;
}

TypeGuess::Shape TypeGuess::ShapeOf(std::string_view field) {
  const std::string_view number = field.substr(field.starts_with('-') ? 1 : 0);
  const size_t whole = CountDigits(number);
  const bool has_point = number.substr(whole).starts_with('.');
  const size_t fraction = has_point ? CountDigits(number.substr(whole + 1)) : 0;
  // 007 and +4915 are codes, which a number would not give back.
  const bool is_code = (whole > 1 && number[0] == '0') || field[0] == '+';
  if (whole + fraction > 0 && whole + (has_point ? 1 : 0) + fraction == number.size()) {
    if (is_code) return kText;
    whole_digits_ = std::max(whole_digits_, whole);
    fraction_digits_ = std::max(fraction_digits_, fraction);
    const bool is_like_thousands = fraction == 3 && whole >= 1 && whole <= 3 && number[0] != '0';
    has_point_like_thousands_ |= is_like_thousands;
    has_sure_point_ |= has_point && !is_like_thousands;
    if (has_point)
      return whole + fraction > kDoubleDigits && CountSignificant(number) > kDoubleDigits
                 ? kWideFraction
                 : kFraction;
    if (whole <= kExactDoubleDigits) return kInteger;
    return whole <= kInt64Digits || ParseAsInteger(field, kBigint) ? kWideInteger : kLongInteger;
  }
  if (const Shape time = ShapeOfTime(field); time != kText) return time;
  if (const std::optional<double> value = is_code ? std::nullopt : ParseDouble(field)) {
    if (whole + fraction == 0) return kNonFinite;
    // A DOUBLE would turn the code 12E345 into infinity, and 1E-400 into zero.
    const std::string_view digits = number.substr(0, whole + (has_point ? 1 : 0) + fraction);
    return std::isinf(*value) || (*value == 0 && CountSignificant(digits) > 0) ? kText : kExponent;
  }
  return EqualsIgnoringCase(field, "true") || EqualsIgnoringCase(field, "false") ? kTruth : kText;
}

TypeGuess::Shape TypeGuess::ShapeOfTime(std::string_view field) {
  constexpr size_t kNanoDigits = 9;
  const std::optional<WrittenTime> time = ParseWrittenTime(field);
  if (!time || !time->zone_name.empty()) return kText;
  const int64_t micros = time->micros - time->offset_micros.value_or(0);
  const size_t point = field.find('.');
  const std::string_view fraction = point == std::string_view::npos ? "" : field.substr(point + 1);
  const bool is_too_fine = fraction.find_first_not_of('0', kNanoDigits) < CountDigits(fraction);
  const bool has_nanos = time->nanos != 0;
  if (is_too_fine || !kTimestampRange.Contains(micros) || (has_nanos && !FitsNanoseconds(micros)))
    return kText;
  has_offset_ |= time->offset_micros.has_value();
  has_far_time_ |= !FitsNanoseconds(micros);
  if (has_nanos) return kNanoTime;
  return field.find(':') == std::string_view::npos ? kDay : kTime;
}

void TypeGuess::Merge(const TypeGuess& other) {
  shapes_ |= other.shapes_;
  whole_digits_ = std::max(whole_digits_, other.whole_digits_);
  fraction_digits_ = std::max(fraction_digits_, other.fraction_digits_);
  has_point_like_thousands_ |= other.has_point_like_thousands_;
  has_sure_point_ |= other.has_sure_point_;
  has_far_time_ |= other.has_far_time_;
  has_offset_ |= other.has_offset_;
}

DataType TypeGuess::Type() const {
  const auto only = [&](unsigned shapes) { return (shapes_ & ~shapes) == 0; };
  // Without a number beside them, Nan and Inf are more likely names.
  if (only(kNonFinite)) return kVarchar;
  if (only(kTruth)) return kBoolean;
  if (only(kDay)) return kDate;
  if (only(kDay | kTime)) return TimestampType(has_offset_, false);
  if (only(kDay | kTime | kNanoTime))
    return has_far_time_ ? kVarchar : TimestampType(has_offset_, true);
  if (only(kInteger | kWideInteger)) return kBigint;
  constexpr unsigned kWide = kWideInteger | kLongInteger | kWideFraction;
  if (only(kInteger | kFraction | kWide) &&
      (fraction_digits_ <= kMaxInferredScale || (shapes_ & kWide) != 0)) {
    const size_t digits = whole_digits_ + fraction_digits_;
    if (digits > kMaxPrecision) return kVarchar;
    return DataType::Decimal(digits <= kInt64Digits ? kInt64Digits : kMaxPrecision,
                             static_cast<int>(fraction_digits_));
  }
  // A DOUBLE would round a long integer.
  return only(kInteger | kFraction | kWideFraction | kExponent | kNonFinite) ? kDouble : kVarchar;
}

}  // namespace qe
