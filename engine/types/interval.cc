#include "engine/types/interval.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_split.h"
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

struct Unit {
  std::string_view name;
  std::array<std::string_view, 2> abbreviations;
  int months = 0;
  int days = 0;
  int64_t nanos = 0;
};

constexpr auto kUnits = std::to_array<Unit>({
    {"century", {"centuries"}, 1200},
    {"decade", {}, 120},
    {"year", {"y", "yr"}, 12},
    {"quarter", {}, 3},
    {"month", {"mon"}, 1},
    {"week", {"w"}, 0, 7},
    {"day", {"d"}, 0, 1},
    {"hour", {"h", "hr"}, 0, 0, kNanosPerHour},
    {"minute", {"m", "min"}, 0, 0, kNanosPerMinute},
    {"second", {"s", "sec"}, 0, 0, kNanosPerSecond},
    {"millisecond", {"ms", "msec"}, 0, 0, 1'000'000},
    {"microsecond", {"us", "usec"}, 0, 0, 1000},
    {"nanosecond", {"ns", "nsec"}, 0, 0, 1},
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

template <typename Predicate>
std::string_view TakeWhile(std::string_view& text, Predicate predicate) {
  const std::string_view taken(text.begin(), std::find_if_not(text.begin(), text.end(), predicate));
  text = Trim(text.substr(taken.size()));
  return taken;
}

// Adds up the parts of an interval's text.
class IntervalSum {
 public:
  // Returns whether `number` is a number, and small enough.
  bool Add(std::string_view number, const Unit& unit) {
    constexpr int kScale = 18;
    constexpr Int128 kOne = PowerOfTen(kScale);
    const std::optional<Int128> count = ParseDecimal(number, kScale);
    if (!count) return false;
    // A fraction spills into the next smaller part; a month counts as 30 days there.
    const Int128 whole = *count / kOne;
    const Int128 months = *count % kOne * unit.months;
    const Int128 days = *count % kOne * unit.days + months % kOne * kDaysPerMonth;
    months_ += whole * unit.months + months / kOne;
    days_ += whole * unit.days + days / kOne;
    nanos_ += whole * unit.nanos +
              *Rescale(*count % kOne * unit.nanos + days % kOne * kNanosPerDay, kScale, 0);
    return Total().has_value();
  }

  // Reads [-]H:MM[:SS[.fff]].
  bool AddClock(std::string_view clock) {
    const std::string sign = clock.starts_with('-') ? "-" : "";
    const std::vector<std::string> parts =
        absl::StrSplit(std::string(clock.substr(sign.size())), ':');
    constexpr std::array kNames = {"hour", "minute", "second"};
    for (size_t i = 0; i < parts.size(); ++i) {
      if (i == kNames.size() || !Add(sign + parts[i], *FindUnit(kNames[i]))) return false;
    }
    return true;
  }

  std::optional<Interval> Total() const { return Interval::Of(months_, days_, nanos_); }

 private:
  Int128 months_ = 0;
  Int128 days_ = 0;
  Int128 nanos_ = 0;
};

// Removes the lowest field from a packed interval, and returns it.
int32_t TakeField(Int128& packed) {
  constexpr int kSpare = 32 - Interval::kFieldBits;
  const int32_t field = static_cast<int32_t>(static_cast<uint32_t>(packed) << kSpare) >> kSpare;
  packed = (packed - field) >> Interval::kFieldBits;
  return field;
}

}  // namespace

std::optional<Interval> Interval::Of(Int128 months, Int128 days, Int128 nanos) {
  if (Magnitude(months) > kMostInField || Magnitude(days) > INT64_MAX) return std::nullopt;
  nanos += days * kNanosPerDay;
  const Int128 all_days = nanos / kNanosPerDay;
  if (Magnitude(all_days) > INT32_MAX) return std::nullopt;
  // More clock days than this lead out of the calendar, so their exact number never matters.
  const Int128 clock_days = std::clamp<Int128>(all_days - days, -kMostInField, kMostInField);
  return Interval{static_cast<int32_t>(months), static_cast<int32_t>(all_days),
                  static_cast<int64_t>(nanos % kNanosPerDay), static_cast<int32_t>(clock_days)};
}

Interval Interval::Unpack(Int128 packed) {
  const int32_t clock_days = TakeField(packed);
  const int32_t months = TakeField(packed);
  const Int128 time = packed - Interval{months}.length();
  const auto days = static_cast<int32_t>(time / kNanosPerDay);
  return {months, days, static_cast<int64_t>(time - Int128{days} * kNanosPerDay), clock_days};
}

std::optional<Interval> Interval::Plus(Interval other) const {
  return Of(Int128{months} + other.months, calendar_days() + other.calendar_days(),
            clock_nanos() + other.clock_nanos());
}

std::optional<Interval> Interval::Times(Int128 factor) const {
  Int128 clock = 0;
  if (__builtin_mul_overflow(clock_nanos(), factor, &clock) || !kIntervalRange.Contains(clock))
    return std::nullopt;
  return Of(months * factor, calendar_days() * factor, clock);
}

std::optional<int64_t> AddInterval(int64_t timestamp, Interval interval) {
  const int64_t day = DayOf(timestamp);
  const Int128 sum =
      (Int128{AddMonths(day, interval.months)} + interval.days - day) * kMicrosPerDay + timestamp +
      FloorDivide<int64_t>(interval.nanos, kNanosPerMicro);
  if (!kTimestampRange.Contains(sum)) return std::nullopt;
  return static_cast<int64_t>(sum);
}

std::optional<Interval> ParseInterval(std::string_view text) {
  if (text.empty()) return std::nullopt;
  IntervalSum sum;
  while (!text.empty()) {
    const std::string_view number = TakeWhile(
        text, [](char c) { return IsDigit(c) || c == '.' || c == '-' || c == '+' || c == ':'; });
    if (text.empty() && number.find(':') != std::string_view::npos)
      return sum.AddClock(number) ? sum.Total() : std::nullopt;
    const Unit* unit = FindUnit(text.empty() ? "second" : TakeWhile(text, IsNameStart));
    if (unit == nullptr || !sum.Add(number, *unit)) return std::nullopt;
  }
  return sum.Total();
}

bool IsIntervalUnit(std::string_view word) {
  const Unit* unit = FindUnit(word);
  return unit != nullptr && word.size() >= unit->name.size();
}

std::string FormatInterval(Interval interval) {
  std::vector<std::string> parts;
  const auto add = [&](Int128 count, std::string_view unit) {
    if (count != 0) parts.push_back(fmt::format("{} {}", FormatDecimal(count, 0), unit));
  };
  const Int128 clock = interval.clock_nanos();
  add(interval.months, "mons");
  add(interval.calendar_days(), "days");
  add(clock / kNanosPerHour, "hours");
  add(clock / kNanosPerMinute % 60, "mins");
  if (const Int128 nanos = clock % kNanosPerMinute; nanos != 0 || parts.empty()) {
    const int digits = nanos % kNanosPerSecond == 0 ? 0 : (nanos % kNanosPerMicro == 0 ? 6 : 9);
    parts.push_back(FormatDecimal(nanos / PowerOfTen(9 - digits), digits) + " secs");
  }
  return Joined(parts, " ");
}

}  // namespace qe
