// Dates and times, in the proleptic Gregorian years 1 to 9999.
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

inline constexpr int64_t kNanosPerMicro = 1000;
inline constexpr int64_t kNanosPerSecond = kNanosPerMicro * kMicrosPerSecond;
inline constexpr int64_t kNanosPerMinute = kNanosPerMicro * kMicrosPerMinute;
inline constexpr int64_t kNanosPerHour = kNanosPerMicro * kMicrosPerHour;
inline constexpr int64_t kNanosPerDay = kNanosPerMicro * kMicrosPerDay;

inline constexpr Range kDateRange{-719'162, 2'932'896};
inline constexpr Range kTimestampRange{kDateRange.min * kMicrosPerDay,
                                       (kDateRange.max + 1) * kMicrosPerDay - 1};
// From the year 1677 to 2262.
inline constexpr Range kNanoTimestampRange = kInt64Range;

// These two take a positive divisor, and round down.
template <typename Integer>
constexpr Integer FloorDivide(Integer a, Integer b) {
  return a / b - (a % b < 0 ? 1 : 0);
}
template <typename Integer>
constexpr Integer FloorRemainder(Integer a, Integer b) {
  return a % b + (a % b < 0 ? b : 0);
}

constexpr int64_t DayOf(int64_t timestamp) { return FloorDivide(timestamp, kMicrosPerDay); }

// A month later than January 31 is February's last day. The result may lie outside the calendar.
int64_t AddMonths(int64_t date, int32_t months);

// A timestamp's text, taken apart: a date, then optionally T or a space, HH:MM[:SS[.fffffffff]],
// and Z, an offset from UTC, or a space and a zone's name.
struct WrittenTime {
  int64_t micros = 0;  // Since 1970, on the clock that it was written by.
  int nanos = 0;       // The three digits after those. Any further ones are dropped.
  std::optional<int64_t> offset_micros;
  std::string_view zone_name;  // Any but UTC, which is an offset.
};
std::optional<WrittenTime> ParseWrittenTime(std::string_view text);

// YYYY-MM-DD.
std::optional<int64_t> ParseDate(std::string_view text);
// In UTC, if the text has an offset. Empty if it names a zone or is finer than a microsecond.
std::optional<int64_t> ParseTimestamp(std::string_view text);
// Whether `text` would be a timestamp, but for digits finer than a microsecond that are not zero.
bool HasNanoseconds(std::string_view text);
// The day in UTC of a date, or of a timestamp however fine.
std::optional<int64_t> ParseDayOfTimestamp(std::string_view text);
// HH:MM[:SS[.fffffffff]], as nanoseconds since midnight.
std::optional<int64_t> ParseTimeOfDay(std::string_view text);

std::string FormatDate(int64_t date);
// The fraction of a second has as many of 0, 3, 6 or 9 digits as it needs.
std::string FormatTimeOfDay(int64_t nanos);
// `nanos` are those after the microseconds.
std::string FormatTimestamp(int64_t timestamp, int nanos = 0);

}  // namespace qe
