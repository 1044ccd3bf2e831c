#include "engine/types/calendar.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/time/civil_time.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

constexpr absl::CivilDay kEpoch(1970, 1, 1);

struct Unit {
  std::string_view name;
  std::array<std::string_view, 2> abbreviations;
  Interval size;
};

constexpr auto kUnits = std::to_array<Unit>({
    {"century", {"centuries"}, {.months = 1200}},
    {"decade", {}, {.months = 120}},
    {"year", {"y", "yr"}, {.months = 12}},
    {"month", {"mon"}, {.months = 1}},
    {"week", {"w"}, {.days = 7}},
    {"day", {"d"}, {.days = 1}},
    {"hour", {"h", "hr"}, {.micros = kMicrosPerHour}},
    {"minute", {"m", "min"}, {.micros = kMicrosPerMinute}},
    {"second", {"s", "sec"}, {.micros = kMicrosPerSecond}},
    {"millisecond", {"ms", "msec"}, {.micros = 1000}},
    {"microsecond", {"us", "usec"}, {.micros = 1}},
});

const Unit* FindUnit(std::string_view word) {
  const std::string lower = Lowercase(word);
  for (const Unit& unit : kUnits) {
    if (!lower.empty() && (unit.name == lower || std::ranges::count(unit.abbreviations, lower) > 0))
      return &unit;
  }
  return lower.size() > 2 && lower.ends_with('s') ? FindUnit(word.substr(0, word.size() - 1))
                                                  : nullptr;
}

// Reads fixed-width fields. After a mismatch it reads zeros, and ok() is false.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  bool ok() const { return ok_; }
  bool AtEnd() const { return rest_.empty(); }
  bool AtDigit() const { return !AtEnd() && IsDigit(rest_[0]); }
  void Require(bool condition) { ok_ = ok_ && condition; }

  bool Accept(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool Accept(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  int Number(int digits, int min, int max) {
    int value = 0;
    for (; digits > 0 && AtDigit(); --digits, rest_.remove_prefix(1)) {
      value = value * 10 + (rest_[0] - '0');
    }
    Require(digits == 0 && value >= min && value <= max);
    return value;
  }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

int64_t ReadDate(FieldReader& reader) {
  const int year = reader.Number(4, 1, 9999);
  reader.Require(reader.Accept('-'));
  const int month = reader.Number(2, 1, 12);
  reader.Require(reader.Accept('-'));
  const int day = reader.Number(2, 1, 31);
  if (!reader.ok()) return 0;
  const absl::CivilDay date(year, month, day);
  reader.Require(date.day() == day);  // February 30 would roll over.
  return date - kEpoch;
}

int64_t ReadTimeOfDay(FieldReader& reader, bool& has_nanoseconds) {
  int64_t micros = reader.Number(2, 0, 23) * kMicrosPerHour;
  reader.Require(reader.Accept(':'));
  micros += reader.Number(2, 0, 59) * kMicrosPerMinute;
  if (!reader.Accept(':')) return micros;
  micros += reader.Number(2, 0, 59) * kMicrosPerSecond;
  if (!reader.Accept('.')) return micros;
  reader.Require(reader.AtDigit());
  for (int64_t weight = kMicrosPerSecond / 10; reader.AtDigit(); weight /= 10) {
    const int digit = reader.Number(1, 0, 9);
    micros += digit * weight;
    has_nanoseconds |= weight == 0 && digit != 0;
  }
  return micros;
}

int64_t ReadUtcOffset(FieldReader& reader) {
  if (reader.AtEnd() || reader.Accept('Z')) return 0;
  reader.Accept(' ');
  if (reader.Accept("UTC")) return 0;
  const bool west = reader.Accept('-');
  reader.Require(west || reader.Accept('+'));
  int64_t micros = reader.Number(2, 0, 23) * kMicrosPerHour;
  if (reader.Accept(':') || reader.AtDigit()) micros += reader.Number(2, 0, 59) * kMicrosPerMinute;
  // Go prints a time in UTC with both its offset and its zone's name.
  if (micros == 0) reader.Accept(" UTC");
  return west ? -micros : micros;
}

// Drops the digits that are finer than a microsecond, and notes whether any was not zero.
std::optional<int64_t> ParseCutTimestamp(std::string_view text, bool& has_nanoseconds) {
  FieldReader reader(text);
  int64_t timestamp = ReadDate(reader) * kMicrosPerDay;
  if (reader.Accept('T') || reader.Accept(' ')) {
    timestamp += ReadTimeOfDay(reader, has_nanoseconds);
    timestamp -= ReadUtcOffset(reader);
  }
  if (!reader.ok() || !reader.AtEnd() || !kTimestampRange.Contains(timestamp)) return std::nullopt;
  return timestamp;
}

template <typename Predicate>
std::string_view TakeWhile(std::string_view& text, Predicate predicate) {
  const std::string_view taken(text.begin(), std::find_if_not(text.begin(), text.end(), predicate));
  text = Trim(text.substr(taken.size()));
  return taken;
}

// Drops any part of a microsecond, and notes whether there was one.
std::optional<Interval> ParseCutInterval(std::string_view text, bool& has_nanoseconds) {
  constexpr int kScale = 9;
  constexpr Int128 kOne = PowerOfTen(kScale);
  if (text.empty()) return std::nullopt;
  if (ParseDecimal(text, kScale))
    return ParseCutInterval(std::string(text) + " seconds", has_nanoseconds);
  std::optional<Interval> sum = Interval{};
  while (sum && !text.empty()) {
    const std::string_view number =
        TakeWhile(text, [](char c) { return IsDigit(c) || c == '.' || c == '-' || c == '+'; });
    const std::optional<Int128> count = ParseDecimal(number, kScale);
    const Unit* unit = FindUnit(TakeWhile(text, IsNameStart));
    if (!count || unit == nullptr || !FitsPrecision(*count, 19 + kScale)) return std::nullopt;
    // A fraction spills into the next smaller part; a month counts as 30 days there.
    const Int128 months = *count * unit->size.months;
    const Int128 days = *count * unit->size.days + months % kOne * 30;
    const Int128 micros = *count * unit->size.micros + days % kOne * kMicrosPerDay;
    // Reading the count rounded it, so a digit past its scale would otherwise go unnoticed.
    const size_t point = std::min(number.find('.'), number.size());
    has_nanoseconds |= micros % kOne != 0 ||
                       number.find_first_not_of('0', point + 1 + kScale) != std::string_view::npos;
    sum = Interval::Of(sum->months + months / kOne, sum->days + days / kOne,
                       sum->micros + micros / kOne);
  }
  return sum;
}

}  // namespace

std::optional<Interval> Interval::Of(Int128 months, Int128 days, Int128 micros) {
  micros += days * kMicrosPerDay;
  days = micros / kMicrosPerDay;
  if (Magnitude(months) > INT32_MAX || Magnitude(days) > INT32_MAX) return std::nullopt;
  return Interval{static_cast<int32_t>(months), static_cast<int32_t>(days),
                  static_cast<int64_t>(micros % kMicrosPerDay)};
}

Interval Interval::Unpack(Int128 packed) {
  const auto months = static_cast<int32_t>(packed);
  const Int128 micros = ((packed - months) >> 32) - Int128{months} * kDaysPerMonth * kMicrosPerDay;
  return {months, static_cast<int32_t>(micros / kMicrosPerDay),
          static_cast<int64_t>(micros % kMicrosPerDay)};
}

std::optional<int64_t> AddInterval(int64_t timestamp, Interval interval) {
  int64_t day = DayOf(timestamp);
  const int64_t time_of_day = timestamp - day * kMicrosPerDay;
  if (interval.months != 0) {
    const absl::CivilDay date = kEpoch + day;
    const absl::CivilMonth month = absl::CivilMonth(date) + interval.months;
    day =
        std::min(absl::CivilDay(month) + (date.day() - 1), absl::CivilDay(month + 1) - 1) - kEpoch;
  }
  const Int128 sum = (Int128{day} + interval.days) * kMicrosPerDay + time_of_day + interval.micros;
  if (!kTimestampRange.Contains(sum)) return std::nullopt;
  return static_cast<int64_t>(sum);
}

std::optional<int64_t> ParseDate(std::string_view text) {
  FieldReader reader(text);
  const int64_t date = ReadDate(reader);
  if (!reader.ok() || !reader.AtEnd()) return std::nullopt;
  return date;
}

std::optional<int64_t> ParseTimestamp(std::string_view text) {
  bool has_nanoseconds = false;
  const std::optional<int64_t> timestamp = ParseCutTimestamp(text, has_nanoseconds);
  return has_nanoseconds ? std::nullopt : timestamp;
}

bool HasNanoseconds(std::string_view text) {
  bool has_nanoseconds = false;
  return ParseCutTimestamp(text, has_nanoseconds) && has_nanoseconds;
}

std::optional<int64_t> ParseDayOfTimestamp(std::string_view text) {
  bool has_nanoseconds = false;
  const std::optional<int64_t> timestamp = ParseCutTimestamp(text, has_nanoseconds);
  return timestamp ? std::optional(DayOf(*timestamp)) : std::nullopt;
}

std::optional<Interval> ParseInterval(std::string_view text) {
  bool has_nanoseconds = false;
  const std::optional<Interval> interval = ParseCutInterval(text, has_nanoseconds);
  return has_nanoseconds ? std::nullopt : interval;
}

bool IntervalHasNanoseconds(std::string_view text) {
  bool has_nanoseconds = false;
  return ParseCutInterval(text, has_nanoseconds) && has_nanoseconds;
}

bool IsIntervalUnit(std::string_view word) {
  const Unit* unit = FindUnit(word);
  return unit != nullptr && word.size() >= unit->name.size();
}

std::string FormatDate(int64_t date) {
  const absl::CivilDay day = kEpoch + date;
  return fmt::format("{:04}-{:02}-{:02}", day.year(), day.month(), day.day());
}

std::string FormatTimestamp(int64_t timestamp) {
  const int64_t time = timestamp - DayOf(timestamp) * kMicrosPerDay;
  std::string text =
      fmt::format("{}T{:02}:{:02}:{:02}", FormatDate(DayOf(timestamp)), time / kMicrosPerHour,
                  time / kMicrosPerMinute % 60, time / kMicrosPerSecond % 60);
  const int64_t micros = time % kMicrosPerSecond;
  if (micros == 0) return text;
  return text + (micros % 1000 == 0 ? fmt::format(".{:03}", micros / 1000)
                                    : fmt::format(".{:06}", micros));
}

std::string FormatInterval(Interval interval) {
  std::vector<std::string> parts;
  const auto add = [&](int64_t count, std::string_view unit) {
    if (count != 0) parts.push_back(fmt::format("{} {}", count, unit));
  };
  add(interval.months, "mons");
  add(interval.days, "days");
  add(interval.micros / kMicrosPerHour, "hours");
  add(interval.micros / kMicrosPerMinute % 60, "mins");
  if (const int64_t micros = interval.micros % kMicrosPerMinute; micros != 0 || parts.empty()) {
    const bool whole = micros % kMicrosPerSecond == 0;
    parts.push_back(FormatDecimal(whole ? micros / kMicrosPerSecond : micros, whole ? 0 : 6) +
                    " secs");
  }
  return Joined(parts, " ");
}

}  // namespace qe
