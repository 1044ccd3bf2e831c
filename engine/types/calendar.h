// Dates, timestamps and intervals, in the proleptic Gregorian years 1 to 9999.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;
inline constexpr int64_t kMicrosPerMinute = 60 * kMicrosPerSecond;
inline constexpr int64_t kMicrosPerHour = 60 * kMicrosPerMinute;
inline constexpr int64_t kMicrosPerDay = 24 * kMicrosPerHour;
inline constexpr int kDaysPerMonth = 30;  // Where a month must have a length.

inline constexpr Range kDateRange{-719'162, 2'932'896};
inline constexpr Range kTimestampRange{kDateRange.min * kMicrosPerDay,
                                       (kDateRange.max + 1) * kMicrosPerDay - 1};

// Months have no fixed length, so they are kept apart. With no time zones, a day is 24 hours.
struct Interval {
  int32_t months = 0;
  int32_t days = 0;
  int64_t micros = 0;

  // Empty if a part is too large. The bounds are symmetric, so negation never fails.
  static std::optional<Interval> Of(Int128 months, Int128 days, Int128 micros);
  static Interval Unpack(Int128 packed);

  // One integer, so that intervals are compared, hashed and stored as integers. It orders by
  // length, taking a month for 30 days, and then by months.
  constexpr Int128 Pack() const {
    return ((Int128{months} * kDaysPerMonth + days) * kMicrosPerDay + micros) * (Int128{1} << 32) +
           months;
  }
};

inline constexpr Range kIntervalRange{Interval{-INT32_MAX, -INT32_MAX, 1 - kMicrosPerDay}.Pack(),
                                      Interval{INT32_MAX, INT32_MAX, kMicrosPerDay - 1}.Pack()};

constexpr int64_t DayOf(int64_t timestamp) {
  return timestamp / kMicrosPerDay - (timestamp % kMicrosPerDay < 0 ? 1 : 0);
}

// A month later than January 31 is February's last day. Empty outside the calendar.
std::optional<int64_t> AddInterval(int64_t timestamp, Interval interval);

// YYYY-MM-DD.
std::optional<int64_t> ParseDate(std::string_view text);
// A date, then optionally T or a space, HH:MM[:SS[.ffffff]], and Z, UTC or an offset from UTC.
// Further digits of the fraction must be zeros.
std::optional<int64_t> ParseTimestamp(std::string_view text);
// Whether `text` would be a timestamp, but for digits finer than a microsecond that are not zero.
bool HasNanoseconds(std::string_view text);
// The day in UTC of a date, or of a timestamp however fine.
std::optional<int64_t> ParseDayOfTimestamp(std::string_view text);
// Pairs of a number and a unit, as in "1 year -2.5 hours". A lone number counts seconds.
std::optional<Interval> ParseInterval(std::string_view text);
// Whether `text` would be an interval, but for a part of a microsecond.
bool IntervalHasNanoseconds(std::string_view text);
// Whether `word` is a unit's full name. Abbreviations do not count, since they could be aliases.
bool IsIntervalUnit(std::string_view word);

std::string FormatDate(int64_t date);
std::string FormatTimestamp(int64_t timestamp);
std::string FormatInterval(Interval interval);

}  // namespace qe
