// The fields that a date format can name, and the time that several of them denote together.
//
// Fields overlap: '%a %F %j' gives the day three times over. ResolveFields computes a time from
// fields that suffice, and then requires every given field to be that time's. So no field is ever
// ignored.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

#include "engine/functions/fault.h"

namespace qe {

enum class DateField : uint8_t {
  kYear,
  kCentury,
  kYearOfCentury,
  kIsoYear,
  kIsoYearOfCentury,
  kQuarter,
  kMonth,
  kDay,
  kDayOfYear,
  kIsoWeek,
  kSundayWeek,  // Week 1 starts on the year's first Sunday, and the days before are in week 0.
  kMondayWeek,
  kWeekday,     // Sunday is 0.
  kIsoWeekday,  // Sunday is 7.
  kHour,
  kHourOf12,
  kIsAfternoon,
  kMinute,
  kSecond,
  kMicrosecond,
  kUtcOffset,  // In seconds.
  kUnixSeconds,
  kCount,  // How many fields there are.
};

// A timestamp, taken apart.
class CivilTime {
 public:
  explicit CivilTime(int64_t timestamp);

  int64_t Get(DateField field) const;

 private:
  int64_t day_;
  int64_t micros_of_day_;
  std::chrono::year_month_day date_;
};

// The fields that were read from one text.
class DateFields {
 public:
  // A field may be given twice, but only with the same value.
  void Set(DateField field, int64_t value) {
    is_contradictory_ |= Has(field) && Get(field) != value;
    given_ |= BitOf(field);
    values_[static_cast<size_t>(field)] = value;
  }

  template <typename... Fields>
  bool HasAny(Fields... fields) const {
    return (given_ & (BitOf(fields) | ...)) != 0;
  }
  bool Has(DateField field) const { return HasAny(field); }
  int64_t Get(DateField field, int64_t otherwise = 0) const {
    return Has(field) ? values_[static_cast<size_t>(field)] : otherwise;
  }

  // Whether `time` has all of these fields, apart from the offset and the seconds since 1970.
  bool Describe(const CivilTime& time) const;

 private:
  static constexpr uint32_t BitOf(DateField field) { return 1U << static_cast<int>(field); }

  std::array<int64_t, static_cast<size_t>(DateField::kCount)> values_;  // Set only where given.
  uint32_t given_ = 0;
  bool is_contradictory_ = false;
};

// Computes the time in UTC, which may lie outside the calendar. The smallest fields may be missing:
// a year and a month denote that month's start. So may the whole date, which is then 1970-01-01.
// Any other gap is kIncompleteFields, and fields that no time has are kContradictoryFields.
Fault ResolveFields(const DateFields& fields, Int128& timestamp);

}  // namespace qe
