// Dates, timestamps and intervals, in the proleptic Gregorian years 1 to 9999.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/data_type.h"

namespace qe {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;
inline constexpr int64_t kMicrosPerDay = 86'400 * kMicrosPerSecond;
inline constexpr Range kDateRange{-719'162, 2'932'896};
inline constexpr Range kTimestampRange{kDateRange.min * kMicrosPerDay,
                                       (kDateRange.max + 1) * kMicrosPerDay - 1};

// Months and days have no fixed length, so the three parts are kept apart.
struct Interval {
  int32_t months = 0;
  int32_t days = 0;
  int64_t micros = 0;

  // Empty if a part is too large. The bounds are symmetric, so negation never fails.
  static std::optional<Interval> Of(Int128 months, Int128 days, Int128 micros);
  static Interval Unpack(Int128 packed);

  // One integer that orders by months, then days, then microseconds, so that intervals are
  // compared, hashed and stored as integers.
  constexpr Int128 Pack() const {
    return months * (Int128{1} << 96) + days * (Int128{1} << 64) + micros;
  }
};

inline constexpr Range kIntervalRange{Interval{-INT32_MAX, -INT32_MAX, -INT64_MAX}.Pack(),
                                      Interval{INT32_MAX, INT32_MAX, INT64_MAX}.Pack()};

constexpr int64_t DayOf(int64_t timestamp) {
  return timestamp / kMicrosPerDay - (timestamp % kMicrosPerDay < 0 ? 1 : 0);
}

// A month later than January 31 is February's last day. Empty outside the calendar.
std::optional<int64_t> AddInterval(int64_t timestamp, Interval interval);

// YYYY-MM-DD.
std::optional<int64_t> ParseDate(std::string_view text);
// A date, then optionally T or a space, HH:MM[:SS[.ffffff]], and Z or an offset from UTC.
std::optional<int64_t> ParseTimestamp(std::string_view text);
// Pairs of a number and a unit, as in "1 year -2.5 hours".
std::optional<Interval> ParseInterval(std::string_view text);
bool IsIntervalUnit(std::string_view word);

std::string FormatDate(int64_t date);
std::string FormatTimestamp(int64_t timestamp);
std::string FormatInterval(Interval interval);

}  // namespace qe
