// Intervals: months, days, and a time.
//
// To comparisons and to a timestamp without a zone, a day is 24 hours. But where clocks change, a
// day later is another instant than 24 hours later. So an interval also remembers how many of its
// days were given as hours, and Canonical forgets that for comparing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/calendar.h"

namespace qe {

inline constexpr int kDaysPerMonth = 30;  // Where a month must have a length.

struct Interval {
  // Months and clock days each take so many bits of the packed form.
  static constexpr int kFieldBits = 24;
  static constexpr int32_t kMostInField = (1 << (kFieldBits - 1)) - 1;

  int32_t months = 0;
  int32_t days = 0;
  int64_t nanos = 0;       // Less than a day, and never of another sign than `days`.
  int32_t clock_days = 0;  // Those of `days` that stand for 24 hours each.

  // Empty if a part is too large. The bounds are symmetric, so negation never fails.
  static std::optional<Interval> Of(Int128 months, Int128 days, Int128 nanos);
  static Interval Unpack(Int128 packed);

  // One integer, so that intervals are compared, hashed and stored as integers. It orders by
  // length, taking a month for 30 days, and then by months. Negating it negates the interval.
  constexpr Int128 Pack() const {
    constexpr Int128 kField = Int128{1} << kFieldBits;
    return (length() * kField + months) * kField + clock_days;
  }

  // In nanoseconds.
  constexpr Int128 length() const { return Int128{months} * kDaysPerMonth * kNanosPerDay + time(); }
  // The same, without the months.
  constexpr Int128 time() const { return Int128{days} * kNanosPerDay + nanos; }
  // The days and the nanoseconds as they were given to Of.
  int64_t calendar_days() const { return int64_t{days} - clock_days; }
  Int128 clock_nanos() const { return Int128{clock_days} * kNanosPerDay + nanos; }

  // These two are empty if a part is too large.
  std::optional<Interval> Plus(Interval other) const;
  std::optional<Interval> Times(Int128 factor) const;

  // The one interval that stands for all that compare equal to this.
  Interval Canonical() const { return {months, days, nanos}; }
};

inline constexpr Int128 kLongestInterval =
    Interval{Interval::kMostInField, INT32_MAX, kNanosPerDay - 1, Interval::kMostInField}.Pack();
inline constexpr Range kIntervalRange{-kLongestInterval, kLongestInterval};

// A month later than January 31 is February's last day. The sum is cut to microseconds, and is
// empty outside the calendar.
std::optional<int64_t> AddInterval(int64_t timestamp, Interval interval);

// Pairs of a number and a unit, as in "1 year -2.5 hours", and then perhaps a clock's time such as
// 01:30:00. A last number without a unit counts seconds.
std::optional<Interval> ParseInterval(std::string_view text);
// Whether `word` is a unit's full name. Abbreviations do not count, since they could be aliases.
bool IsIntervalUnit(std::string_view word);

// Writes clock days as hours.
std::string FormatInterval(Interval interval);

}  // namespace qe
