// The calendar's fields of a TIMESTAMP, and the starts of the periods that it lies in.
#pragma once

#include <chrono>
#include <cstdint>

#include "absl/time/civil_time.h"

#include "engine/types/calendar.h"

namespace qe::civil {

namespace chrono = std::chrono;

inline constexpr absl::CivilDay kEpoch(1970, 1, 1);

// Unlike Abseil's, this conversion has no loop.
inline chrono::year_month_day CivilOf(int64_t timestamp) {
  return chrono::sys_days(chrono::days(DayOf(timestamp)));
}
inline int64_t MidnightOf(absl::CivilDay day) { return (day - kEpoch) * kMicrosPerDay; }

inline int64_t Year(int64_t t) { return static_cast<int>(CivilOf(t).year()); }
inline int64_t Month(int64_t t) { return static_cast<unsigned>(CivilOf(t).month()); }
inline int64_t Quarter(int64_t t) { return (Month(t) + 2) / 3; }
inline int64_t Day(int64_t t) { return static_cast<unsigned>(CivilOf(t).day()); }
inline int64_t DayOfYear(int64_t t) {
  return absl::GetYearDay(absl::CivilDay(Year(t), Month(t), Day(t)));
}
inline int64_t IsoWeekday(int64_t t) {
  return chrono::weekday(chrono::sys_days(chrono::days(DayOf(t)))).iso_encoding();
}
inline int64_t Weekday(int64_t t) { return IsoWeekday(t) % 7; }
// An ISO week belongs to the year of its Thursday.
inline int64_t ThursdayOf(int64_t t) { return t + (4 - IsoWeekday(t)) * kMicrosPerDay; }
inline int64_t Week(int64_t t) { return (DayOfYear(ThursdayOf(t)) + 6) / 7; }
inline int64_t IsoYear(int64_t t) { return Year(ThursdayOf(t)); }

template <int64_t kUnit, int64_t kWithin>
int64_t Clock(int64_t t) {
  return (t - DayOf(t) * kMicrosPerDay) % kWithin / kUnit;
}

template <int64_t kUnit>
int64_t StartOf(int64_t t) {
  return FloorDivide(t, kUnit) * kUnit;
}

template <int kMonths>
int64_t StartOfMonths(int64_t t) {
  return MidnightOf(absl::CivilDay(Year(t), (Month(t) - 1) / kMonths * kMonths + 1, 1));
}

inline int64_t StartOfWeek(int64_t t) { return (DayOf(t) + 1 - IsoWeekday(t)) * kMicrosPerDay; }
inline int64_t UnixSeconds(int64_t t) { return FloorDivide(t, kMicrosPerSecond); }

}  // namespace qe::civil
