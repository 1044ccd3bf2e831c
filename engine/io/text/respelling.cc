#include "engine/io/text/respelling.h"

#include <algorithm>
#include <span>

#include "engine/base/text.h"
#include "engine/functions/date_formats.h"
#include "engine/types/calendar.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

using Text = std::string_view;

constexpr size_t kLongestValue = 100;

constexpr auto kMarkers = std::to_array<Text>({"NA", "N/A", "N.A.", "#N/A", "#NA", "<NA>", "NULL",
                                               "None", "nil", "\\N", "-", "--", "?", "."});

// Two kinds of no-break space, and the typographer's apostrophe.
constexpr auto kSpaces = std::to_array<Text>({" ", "\u00A0", "\u202F"});
constexpr auto kApostrophes = std::to_array<Text>({"'", "\u2019"});

// The hyphen, the minus sign and the en dash.
constexpr auto kMinusSigns = std::to_array<Text>({"-", "\u2212", "\u2013"});
constexpr auto kUnitSigns = std::to_array<Text>({"$", "€", "£", "¥", "₹", "₩", "₽", "%"});

constexpr auto kDayFirstFormats = std::to_array<Text>({"%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"});
constexpr auto kMonthFirstFormats = std::to_array<Text>({"%m/%d/%Y", "%m.%d.%Y", "%m-%d-%Y"});
constexpr auto kEitherOrder = std::to_array<Text>(
    {"%Y/%m/%d", "%Y-%m-%d", "%d %b %Y", "%d-%b-%Y", "%d/%b/%Y", "%b %d, %Y", "%b %d %Y"});
constexpr auto kShortYears = std::to_array<Text>(
    {"%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d-%m-%y", "%m-%d-%y", "%d-%b-%y", "%d %b %y"});
constexpr auto kTimes = std::to_array<Text>({"%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S%.f %p"});

Text TakeDigits(Text& text) {
  const Text digits(text.begin(), std::ranges::find_if_not(text, IsDigit));
  text.remove_prefix(digits.size());
  return digits;
}

// The thousands separator that `text` starts with, or nothing.
Text SeparatorAt(Text text, char decimal, std::optional<char> given) {
  const auto any_of = [&](std::span<const Text> separators) {
    const auto found =
        std::ranges::find_if(separators, [&](Text s) { return text.starts_with(s); });
    return found == separators.end() ? Text() : *found;
  };
  if (given == ' ') return any_of(kSpaces);
  if (given == '\'') return any_of(kApostrophes);
  if (text.starts_with(given.value_or(decimal == '.' ? ',' : '.'))) return text.substr(0, 1);
  if (given) return "";
  return any_of(kSpaces).empty() ? any_of(kApostrophes) : any_of(kSpaces);
}

// %Y would take the 24 in 31/01/24 for the year 24.
std::optional<int64_t> ReadByFormat(Text text, Text format) {
  constexpr int64_t kYear1000 = -354'285 * kMicrosPerDay;
  const std::optional<Int128> read = ReadTimestamp(text, format);
  if (!read || !Range{kYear1000, kTimestampRange.max}.Contains(*read)) return std::nullopt;
  return static_cast<int64_t>(*read);
}

}  // namespace

bool IsMissingMarker(Text text) {
  return text.size() <= 4 && std::ranges::any_of(kMarkers, [&](Text marker) {
           return EqualsIgnoringCase(text, marker);
         });
}

std::string WithoutUnitSign(Text text) {
  for (const Text sign : kUnitSigns) {
    const size_t at = text.find(sign);
    if (at == Text::npos) continue;
    Text before = Trim(text.substr(0, at));
    for (const Text space : kSpaces) {
      if (before.ends_with(space)) before.remove_suffix(space.size());
    }
    return std::string(before).append(Trim(text.substr(at + sign.size())));
  }
  return std::string(text);
}

std::optional<Text> Respeller::Plain(Text text) {
  if (!IsOfNumbers(spelling_) && text.size() > kLongestValue) return std::nullopt;
  if (IsOfNumbers(spelling_) ? RespellNumber(text) : RespellDate(text)) return plain_;
  return std::nullopt;
}

// Accounts write a negative amount as (42.10), and some as 42.10-.
Text Respeller::TakeSign(Text text, char decimal) {
  marks_ = {.has_plus = text.starts_with('+'),
            .has_brackets = text.size() > 2 && text.front() == '(' && text.back() == ')'};
  if (marks_.has_plus) return text.substr(1);
  if (marks_.has_brackets) return Trim(text.substr(1, text.size() - 2));
  marks_.has_minus = true;
  for (const Text minus : kMinusSigns) {
    if (text.starts_with(minus)) return text.substr(minus.size());
  }
  // A trailing minus counts only after a fraction: "2-" is more likely a school grade than -2.
  if (text.ends_with('-') && text.find(decimal) != Text::npos)
    return text.substr(0, text.size() - 1);
  marks_.has_minus = false;
  return text;
}

bool Respeller::RespellNumber(Text text) {
  const char decimal = spelling_ == Spelling::kDecimalComma ? ',' : '.';
  if (options_->decimal.value_or(decimal) != decimal || options_->thousands == decimal)
    return false;
  text = TakeSign(text, decimal);
  if (text.empty() || text[0] == '-' || text[0] == '+' || IsSpace(text[0])) return false;
  plain_ = marks_.has_minus || marks_.has_brackets ? "-" : "";
  const Text first = TakeDigits(text);
  plain_ += first;
  if (const Text separator = SeparatorAt(text, decimal, options_->thousands); !separator.empty()) {
    if (first.empty() || first.size() > 3 || first[0] == '0') return false;
    if (separator == "," || separator == "." || separator == " ") marks_.separator = separator[0];
    marks_.starts_with_one_digit = first.size() == 1;
    while (text.starts_with(separator)) {
      text.remove_prefix(separator.size());
      const Text group = TakeDigits(text);
      // 12,34,567 is a number in India, but elsewhere more likely a list.
      const bool is_lakh = group.size() == 2 && options_->thousands && text.starts_with(separator);
      if (group.size() != 3 && !is_lakh) return false;
      plain_ += group;
      ++marks_.groups;
      marks_.has_zero_led_group |= group[0] == '0';
    }
  }
  if (text.starts_with(decimal)) {
    plain_ += '.';
    text.remove_prefix(1);
  }
  if (text.size() > kLongestValue || text.find('.') != Text::npos) return false;
  return ParseDouble(plain_ += text).has_value();
}

// Formats read only microseconds, so any nanoseconds are taken out, and put back afterwards.
bool Respeller::RespellDate(Text text) {
  constexpr size_t kMicroDigits = 6;
  constexpr size_t kNanoDigits = 9;
  const size_t point = text.find('.', text.find(':'));
  Text rest = point == Text::npos ? "" : text.substr(point + 1);
  const Text fraction = TakeDigits(rest);
  if (fraction.find_first_not_of('0', kMicroDigits) == Text::npos)
    return RespellInMicroseconds(text);
  if (fraction.find_first_not_of('0', kNanoDigits) != Text::npos ||
      !RespellInMicroseconds(std::string(text.substr(0, point + 1 + kMicroDigits)).append(rest)))
    return false;
  int nanos = 0;
  for (size_t i = kMicroDigits; i < kNanoDigits; ++i)
    nanos = 10 * nanos + (i < fraction.size() ? fraction[i] - '0' : 0);
  // Text that is plain but for those keeps its offset or zone.
  const std::optional<WrittenTime> time = ParseWrittenTime(plain_);
  if (!time) return false;
  if (time->offset_micros || !time->zone_name.empty()) {
    plain_.insert(plain_.find('.') + 1 + kMicroDigits, fraction.substr(kMicroDigits));
  } else {
    plain_ = FormatTimestamp(time->micros, nanos);
  }
  return true;
}

bool Respeller::RespellInMicroseconds(Text text) {
  if (spelling_ == Spelling::kDateFormat) {
    if (options_->date_formats.empty()) return false;
    for (const std::string& format : options_->date_formats) {
      const std::optional<int64_t> read = ReadByFormat(text, format);
      if (!read) continue;
      const bool has_time =
          *read % kMicrosPerDay != 0 || format.find_first_of("HIRTs") != Text::npos;
      plain_ = has_time ? FormatTimestamp(*read) : FormatDate(DayOf(*read));
      return true;
    }
  }
  if (ParseWrittenTime(text)) {
    plain_ = text;
    return true;
  }
  const size_t colon = text.find(':');
  const size_t space = colon == Text::npos ? colon : text.find_last_of(" T", colon);
  Text date = Trim(text.substr(0, space));
  if (space != Text::npos && date.ends_with(',')) date.remove_suffix(1);
  const std::optional<int64_t> day = ReadDay(date);
  if (!day) return false;
  plain_ = FormatDate(DayOf(*day));
  if (space == Text::npos) return true;
  const Text time = text.substr(space + 1);
  plain_.append(" ").append(time);
  if (ParseTimestamp(plain_)) return true;
  return std::ranges::any_of(kTimes, [&](Text pattern) {
    const std::optional<int64_t> since_midnight = ReadByFormat(time, pattern);
    if (since_midnight) plain_ = FormatTimestamp(*day + *since_midnight);
    return since_midnight.has_value();
  });
}

std::optional<int64_t> Respeller::ReadDay(Text text) {
  const auto by_any = [&](const auto& patterns) -> std::optional<int64_t> {
    for (size_t tried = 0; tried < patterns.size(); ++tried) {
      const size_t i = (last_pattern_ + tried) % patterns.size();
      if (const std::optional<int64_t> read = ReadByFormat(text, patterns[i])) {
        last_pattern_ = i;
        return read;
      }
    }
    return std::nullopt;
  };
  if (spelling_ == Spelling::kDateFormat) return by_any(options_->date_formats);
  // 1.2.24 is more likely a version.
  const size_t shortest = text.find('/') == Text::npos ? 8 : 6;
  if (text.size() < shortest || !IsDigit(text.back())) return std::nullopt;
  if (spelling_ == Spelling::kShortYear) return by_any(kShortYears);
  const std::optional<int64_t> read =
      by_any(spelling_ == Spelling::kDayFirst ? kDayFirstFormats : kMonthFirstFormats);
  return read ? read : by_any(kEitherOrder);
}

}  // namespace qe
