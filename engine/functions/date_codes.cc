#include "engine/functions/date_codes.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/functions/date_pattern_hint.h"

namespace qe {
namespace {

constexpr auto kMonthNames =
    std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July",
                                     "August", "September", "October", "November", "December"});
constexpr auto kWeekdayNames = std::to_array<std::string_view>(
    {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"});
constexpr auto kUppercaseHalves = std::to_array<std::string_view>({"AM", "PM"});
constexpr auto kLowercaseHalves = std::to_array<std::string_view>({"am", "pm"});

constexpr auto kDateCodes = [] {
  using enum DateCode::Kind;
  using enum DateField;
  const auto name = [](std::string_view spelling, DateField field, int width, int first,
                       std::span<const std::string_view> names) {
    return DateCode{spelling, kName, field, width, first, 0, '\0', "", names};
  };
  const auto with_text = [](std::string_view spelling, DateCode::Kind kind, std::string_view text) {
    const DateField field = kind == kOffset || kind == kZone ? kUtcOffset : kCount;
    return DateCode{spelling, kind, field, 0, 0, 0, '\0', text};
  };
  return std::to_array<DateCode>({
      {"Y", kNumber, kYear, 4, 1, 9999},
      {"C", kNumber, kCentury, 2, 0, 99},
      {"y", kNumber, kYearOfCentury, 2, 0, 99},
      {"G", kNumber, kIsoYear, 4, 1, 9999},
      {"g", kNumber, kIsoYearOfCentury, 2, 0, 99},
      {"q", kNumber, kQuarter, 1, 1, 4},
      {"m", kNumber, kMonth, 2, 1, 12},
      name("b", kMonth, 3, 1, kMonthNames),
      name("h", kMonth, 3, 1, kMonthNames),
      name("B", kMonth, 0, 1, kMonthNames),
      {"d", kNumber, kDay, 2, 1, 31},
      {"e", kNumber, kDay, 2, 1, 31, ' '},
      {"j", kNumber, kDayOfYear, 3, 1, 366},
      {"V", kNumber, kIsoWeek, 2, 1, 53},
      {"U", kNumber, kSundayWeek, 2, 0, 53},
      {"W", kNumber, kMondayWeek, 2, 0, 53},
      {"w", kNumber, kWeekday, 1, 0, 6},
      {"u", kNumber, kIsoWeekday, 1, 1, 7},
      name("a", kWeekday, 3, 0, kWeekdayNames),
      name("A", kWeekday, 0, 0, kWeekdayNames),

      {"H", kNumber, kHour, 2, 0, 23},
      {"k", kNumber, kHour, 2, 0, 23, ' '},
      {"I", kNumber, kHourOf12, 2, 1, 12},
      {"l", kNumber, kHourOf12, 2, 1, 12, ' '},
      name("p", kIsAfternoon, 0, 0, kUppercaseHalves),
      name("P", kIsAfternoon, 0, 0, kLowercaseHalves),
      {"M", kNumber, kMinute, 2, 0, 59},
      {"S", kNumber, kSecond, 2, 0, 60},
      {"f", kFraction, kMicrosecond, 9},
      {"3f", kFraction, kMicrosecond, 3},
      {"6f", kFraction, kMicrosecond, 6},
      {"9f", kFraction, kMicrosecond, 9},
      {".f", kFraction, kMicrosecond, 0},
      {".3f", kFraction, kMicrosecond, 3},
      {".6f", kFraction, kMicrosecond, 6},
      {".9f", kFraction, kMicrosecond, 9},
      {"s", kUnixTime, kUnixSeconds},

      with_text("z", kOffset, "+0000"),
      with_text("#z", kOffset, "+0000"),
      with_text(":z", kOffset, "+00:00"),
      with_text("::z", kOffset, "+00:00:00"),
      with_text(":::z", kOffset, "+00"),
      with_text("Z", kZone, "UTC"),

      with_text("F", kShorthand, "%Y-%m-%d"),
      with_text("D", kShorthand, "%m/%d/%y"),
      with_text("x", kShorthand, "%m/%d/%y"),
      with_text("v", kShorthand, "%e-%b-%Y"),
      with_text("R", kShorthand, "%H:%M"),
      with_text("T", kShorthand, "%H:%M:%S"),
      with_text("X", kShorthand, "%H:%M:%S"),
      with_text("r", kShorthand, "%I:%M:%S %p"),
      with_text("c", kShorthand, "%a %b %e %H:%M:%S %Y"),
      with_text("+", kShorthand, "%Y-%m-%dT%H:%M:%S%.f%:z"),

      with_text("t", kCharacter, "\t"),
      with_text("n", kCharacter, "\n"),
      with_text("%", kCharacter, "%"),
  });
}();

// For each byte, the first entry whose spelling starts with it, or the table's end.
constexpr auto kFirstDateCodeByByte = [] {
  std::array<uint8_t, 256> first{};
  first.fill(kDateCodes.size());
  for (size_t i = kDateCodes.size(); i-- > 0;)
    first[static_cast<uint8_t>(kDateCodes[i].spelling[0])] = i;
  return first;
}();

const DateCode* DateCodeAt(std::string_view text) {
  if (text.empty()) return nullptr;
  for (size_t i = kFirstDateCodeByByte[static_cast<uint8_t>(text[0])]; i < kDateCodes.size(); ++i) {
    const std::string_view spelling = kDateCodes[i].spelling;
    if (spelling.size() == 1 ? spelling[0] == text[0] : text.starts_with(spelling))
      return &kDateCodes[i];
  }
  return nullptr;
}

// An unknown code reaches past its flags and digits, to the end of the next character.
size_t UnknownDateCodeSize(std::string_view format) {
  size_t size = std::min(format.find_first_not_of(".:#^-_0123456789", 1), format.size() - 1) + 1;
  while (size < format.size() && IsUtf8Continuation(format[size])) ++size;
  return size;
}

}  // namespace

std::span<const DateCode> AllDateCodes() { return kDateCodes; }

DateFormatItem TakeDateFormatItem(std::string_view& format) {
  DateFormatItem item;
  size_t size = 1;
  if (format[0] == '%') {
    const char flag = format.size() > 1 ? format[1] : '\0';
    const bool has_flag = flag == '-' || flag == '_' || flag == '0';
    size += has_flag ? 1 : 0;
    const DateCode* code = DateCodeAt(format.substr(size));
    if (code == nullptr || (has_flag && code->kind != DateCode::Kind::kNumber)) {
      size = UnknownDateCodeSize(format);
    } else {
      size += code->spelling.size();
      item.code = code;
      item.padding = code->padding;
      if (has_flag) item.padding = flag == '-' ? '\0' : (flag == '_' ? ' ' : '0');
    }
  }
  item.text = format.substr(0, size);
  format.remove_prefix(size);
  return item;
}

std::optional<DateFormatProblem> FindDateFormatProblem(std::string_view format) {
  bool has_field = false;
  for (std::string_view rest = format; !rest.empty();) {
    const DateFormatItem item = TakeDateFormatItem(rest);
    if (item.is_unknown_code()) {
      return DateFormatProblem{fmt::format("the date format {} has the unknown code {}",
                                           QuoteBriefly(format), QuoteBriefly(item.text)),
                               "a percent sign is written %%"};
    }
    has_field |= item.code != nullptr && item.code->kind != DateCode::Kind::kCharacter;
  }
  if (has_field) return std::nullopt;
  const std::optional<std::string> codes = DateCodesForPattern(format);
  return DateFormatProblem{fmt::format("the date format {} has no % code", QuoteBriefly(format)),
                           codes ? fmt::format("did you mean {}?", QuoteBriefly(*codes))
                                 : "a format is written like '%Y-%m-%d %H:%M:%S'"};
}

}  // namespace qe
