#include "engine/functions/date_fields.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "engine/types/calendar.h"

namespace qe {
namespace {

// Returns days since 1970. A day past the month's end runs on into the next month.
int64_t DayNumberOf(int64_t year, int64_t month, int64_t day) {
  const std::chrono::sys_days first =
      std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / 1;
  return first.time_since_epoch().count() + day - 1;
}

std::chrono::year_month_day DateOfDayNumber(int64_t day) {
  return std::chrono::sys_days(std::chrono::days(day));
}

// How many days `day` lies after the latest `weekday`, where Sunday is 0 or 7.
int64_t DaysSinceWeekday(int64_t day, int64_t weekday) {
  constexpr int kThursday = 4;  // The weekday of day 0.
  return ((day + kThursday - weekday) % 7 + 7) % 7;
}

// Without a century, 70 is 1970 and 69 is 2069.
std::optional<int64_t> GivenYear(const DateFields& fields, DateField whole, DateField last_digits) {
  if (fields.Has(whole)) return fields.Get(whole);
  if (!fields.Has(last_digits)) return std::nullopt;
  const int64_t digits = fields.Get(last_digits);
  const int64_t usual_century = digits < 70 ? 20 : 19;
  const bool takes_century = whole == DateField::kYear;
  return 100 * (takes_century ? fields.Get(DateField::kCentury, usual_century) : usual_century) +
         digits;
}

// Empty unless the fields hold a week, its weekday and the year that it is counted in.
std::optional<int64_t> DayByWeek(const DateFields& fields, std::optional<int64_t> year) {
  using enum DateField;
  if (!fields.HasAny(kWeekday, kIsoWeekday)) return std::nullopt;
  const int64_t weekday = fields.Get(kWeekday, fields.Get(kIsoWeekday));
  // `anchor` is a day that always lies in week 1.
  const auto in_week = [&](DateField week, int64_t anchor, int first_weekday) {
    return anchor - DaysSinceWeekday(anchor, first_weekday) + 7 * (fields.Get(week) - 1) +
           (weekday + 7 - first_weekday) % 7;
  };
  const std::optional<int64_t> iso_year = GivenYear(fields, kIsoYear, kIsoYearOfCentury);
  if (iso_year && fields.Has(kIsoWeek)) return in_week(kIsoWeek, DayNumberOf(*iso_year, 1, 4), 1);
  if (year && fields.Has(kSundayWeek)) return in_week(kSundayWeek, DayNumberOf(*year, 1, 7), 0);
  if (year && fields.Has(kMondayWeek)) return in_week(kMondayWeek, DayNumberOf(*year, 1, 7), 1);
  return std::nullopt;
}

std::optional<int64_t> GivenDay(const DateFields& fields) {
  using enum DateField;
  const std::optional<int64_t> year = GivenYear(fields, kYear, kYearOfCentury);
  if (year && fields.Has(kMonth) && fields.Has(kDay))
    return DayNumberOf(*year, fields.Get(kMonth), fields.Get(kDay));
  if (year && fields.Has(kDayOfYear)) return DayNumberOf(*year, 1, fields.Get(kDayOfYear));
  if (const std::optional<int64_t> day = DayByWeek(fields, year)) return day;

  // No single day is named, which leaves a time of day alone, or a year, quarter or month.
  if (fields.HasAny(kDay, kDayOfYear, kIsoYear, kIsoYearOfCentury, kIsoWeek, kSundayWeek,
                    kMondayWeek, kWeekday, kIsoWeekday))
    return std::nullopt;
  if (!year) return fields.HasAny(kCentury, kQuarter, kMonth) ? std::nullopt : std::optional(0);
  if (fields.HasAny(kHour, kHourOf12)) return std::nullopt;
  return DayNumberOf(*year, fields.Get(kMonth, 3 * fields.Get(kQuarter, 1) - 2), 1);
}

// A leap second counts as second 59 here.
std::optional<int64_t> GivenTimeOfDay(const DateFields& fields) {
  using enum DateField;
  const bool has_hour = fields.Has(kHour) || (fields.Has(kHourOf12) && fields.Has(kIsAfternoon));
  if ((!has_hour && fields.HasAny(kHourOf12, kIsAfternoon, kMinute)) ||
      (!fields.Has(kMinute) && fields.Has(kSecond)) ||
      (!fields.Has(kSecond) && fields.Has(kMicrosecond)))
    return std::nullopt;
  const int64_t hour =
      fields.Get(kHour, fields.Get(kHourOf12) % 12 + 12 * fields.Get(kIsAfternoon));
  return hour * kMicrosPerHour + fields.Get(kMinute) * kMicrosPerMinute +
         std::min<int64_t>(fields.Get(kSecond), 59) * kMicrosPerSecond + fields.Get(kMicrosecond);
}

}  // namespace

CivilTime::CivilTime(int64_t timestamp)
    : day_(DayOf(timestamp)),
      micros_of_day_(timestamp - day_ * kMicrosPerDay),
      date_(DateOfDayNumber(day_)) {}

int64_t CivilTime::Get(DateField field) const {
  using enum DateField;
  const int64_t year = static_cast<int>(date_.year());
  // An ISO week belongs to the year of its Thursday.
  const auto thursday = [&] {
    return CivilTime((day_ - DaysSinceWeekday(day_, 1) + 3) * kMicrosPerDay);
  };
  switch (field) {
    case kYear: return year;
    case kCentury: return year / 100;
    case kYearOfCentury: return year % 100;
    case kIsoYear: return thursday().Get(kYear);
    case kIsoYearOfCentury: return thursday().Get(kYearOfCentury);
    case kQuarter: return (Get(kMonth) + 2) / 3;
    case kMonth: return static_cast<unsigned>(date_.month());
    case kDay: return static_cast<unsigned>(date_.day());
    case kDayOfYear: return day_ - DayNumberOf(year, 1, 1) + 1;
    case kIsoWeek: return (thursday().Get(kDayOfYear) + 6) / 7;
    case kSundayWeek: return (Get(kDayOfYear) + 6 - DaysSinceWeekday(day_, 0)) / 7;
    case kMondayWeek: return (Get(kDayOfYear) + 6 - DaysSinceWeekday(day_, 1)) / 7;
    case kWeekday: return DaysSinceWeekday(day_, 0);
    case kIsoWeekday: return DaysSinceWeekday(day_, 1) + 1;
    case kHour: return micros_of_day_ / kMicrosPerHour;
    case kHourOf12: return (Get(kHour) + 11) % 12 + 1;
    case kIsAfternoon: return Get(kHour) / 12;
    case kMinute: return micros_of_day_ / kMicrosPerMinute % 60;
    case kSecond: return micros_of_day_ / kMicrosPerSecond % 60;
    case kMicrosecond: return micros_of_day_ % kMicrosPerSecond;
    case kUtcOffset: return 0;
    case kUnixSeconds:
      return day_ * (kMicrosPerDay / kMicrosPerSecond) + micros_of_day_ / kMicrosPerSecond;
    case kCount: break;
  }
  FailInvariant("a code names a field");
}

bool DateFields::Describe(const CivilTime& time) const {
  using enum DateField;
  for (uint32_t rest = given_ & ~(BitOf(kUtcOffset) | BitOf(kUnixSeconds)); rest != 0;
       rest &= rest - 1) {
    const auto field = static_cast<DateField>(std::countr_zero(rest));
    const int64_t given = field == kSecond ? std::min<int64_t>(Get(field), 59) : Get(field);
    if (time.Get(field) != given) return false;
  }
  return !is_contradictory_;
}

Fault ResolveFields(const DateFields& fields, Int128& timestamp) {
  using enum DateField;
  const int64_t offset = fields.Get(kUtcOffset) * kMicrosPerSecond;
  if (fields.Has(kUnixSeconds)) {
    timestamp = Int128{fields.Get(kUnixSeconds)} * kMicrosPerSecond + fields.Get(kMicrosecond);
    if (!kTimestampRange.Contains(timestamp)) return Fault::kNone;
  } else {
    const std::optional<int64_t> day = GivenDay(fields);
    const std::optional<int64_t> time_of_day = GivenTimeOfDay(fields);
    if (!day || !time_of_day) return Fault::kIncompleteFields;
    timestamp = *day * kMicrosPerDay + *time_of_day - offset;
  }
  if (!fields.Describe(CivilTime(static_cast<int64_t>(timestamp) + offset)))
    return Fault::kContradictoryFields;
  // Timestamps count no leap seconds, so second 60 is the start of the next minute.
  if (fields.Get(kSecond) == 60) timestamp += kMicrosPerSecond;
  return Fault::kNone;
}

}  // namespace qe
