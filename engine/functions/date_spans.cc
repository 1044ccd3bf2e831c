// How far apart two times are, in the calendar's units.
#include <algorithm>
#include <array>

#include "engine/functions/civil_fields.h"
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

// Months and days are counted in local time, and smaller units between the instants.
struct SpanUnit {
  std::string_view name;
  int months = 0;
  int days = 0;
  int64_t nanos = 0;
};

constexpr auto kSpanUnits = std::to_array<SpanUnit>({
    {"millennium", 12'000},
    {"century", 1200},
    {"decade", 120},
    {"year", 12},
    {"quarter", 3},
    {"month", 1},
    {"week", 0, 7},
    {"day", 0, 1},
    {"hour", 0, 0, kNanosPerHour},
    {"minute", 0, 0, kNanosPerMinute},
    {"second", 0, 0, kNanosPerSecond},
    {"millisecond", 0, 0, 1'000'000},
    {"microsecond", 0, 0, kNanosPerMicro},
    {"nanosecond", 0, 0, 1},
});

struct SpanEnd {
  SpanEnd(const Item& time, DataType type)
      : instant(NanosOf(static_cast<int64_t>(time.integer()), type)),
        local_time(LocalTimeOf(static_cast<int64_t>(time.integer()), type)) {}

  int64_t day() const {
    return static_cast<int64_t>(FloorDivide<Int128>(local_time, kNanosPerDay));
  }
  // Since the year 0.
  int64_t month() const {
    return 12 * civil::Year(day() * kMicrosPerDay) + civil::Month(day() * kMicrosPerDay) - 1;
  }
  Int128 MonthsLater(int64_t months) const {
    return local_time +
           Int128{AddMonths(day(), static_cast<int32_t>(months)) - day()} * kNanosPerDay;
  }

  Int128 instant;
  Int128 local_time;
};

// From January 31 to February's last day is a whole month.
int64_t WholeMonths(const SpanEnd& start, const SpanEnd& end) {
  if (end.local_time < start.local_time) return -WholeMonths(end, start);
  const int64_t months = end.month() - start.month();
  return start.MonthsLater(months) > end.local_time ? months - 1 : months;
}

// How often a new unit starts on the way. Weeks are whole ones, as in DuckDB.
Int128 BoundariesCrossed(const SpanUnit& unit, const SpanEnd& start, const SpanEnd& end) {
  if (unit.months != 0) return end.month() / unit.months - start.month() / unit.months;
  if (unit.days != 0) return (end.day() - start.day()) / unit.days;
  const auto period = [&](const SpanEnd& time) {
    return time.instant - FloorRemainder<Int128>(time.local_time, unit.nanos);
  };
  return (period(end) - period(start)) / unit.nanos;
}

Int128 WholeUnits(const SpanUnit& unit, const SpanEnd& start, const SpanEnd& end) {
  if (unit.months != 0) return WholeMonths(start, end) / unit.months;
  if (unit.days != 0) return (end.local_time - start.local_time) / kNanosPerDay / unit.days;
  return (end.instant - start.instant) / unit.nanos;
}

template <Int128 (*kCount)(const SpanUnit&, const SpanEnd&, const SpanEnd&)>
Fault CountUnits(const Call& call, Item& result, ItemSpan args) {
  std::string scratch;
  const auto* unit = std::ranges::find(kSpanUnits, args[0].bytes(scratch), &SpanUnit::name);
  if (unit == kSpanUnits.end()) return Fault::kInvalidArgument;
  const DataType type = call.types.arguments[1];
  result = Item::Integer(kCount(*unit, {args[1], type}, {args[2], type}));
  return kInt64Range.Contains(result.integer()) ? Fault::kNone : Fault::kOverflow;
}

// The whole months from the second time to the first, and then the days and the time that remain.
Fault AgeBetween(const Call& call, Item& result, ItemSpan args) {
  const SpanEnd first(args[0], call.types.arguments[0]);
  const SpanEnd second(args[1], call.types.arguments[0]);
  const bool is_negative = first.local_time < second.local_time;
  const SpanEnd& start = is_negative ? first : second;
  const SpanEnd& end = is_negative ? second : first;
  // As in PostgreSQL, the fields are subtracted, and a day is borrowed from the start's month.
  const auto within_month = [](const SpanEnd& time) {
    return time.local_time -
           Int128{civil::StartOfMonths<1>(time.day() * kMicrosPerDay)} * kNanosPerMicro;
  };
  int64_t months = end.month() - start.month();
  Int128 rest = within_month(end) - within_month(start);
  if (rest < 0) {
    const int64_t first_day = DayOf(civil::StartOfMonths<1>(start.day() * kMicrosPerDay));
    rest += Int128{AddMonths(first_day, 1) - first_day} * kNanosPerDay;
    --months;
  }
  const Int128 packed = Interval::Of(months, 0, rest)->Canonical().Pack();
  return Give(result, Item::Integer(is_negative ? -packed : packed));
}

}  // namespace

std::vector<Function> DateSpanFunctions() {
  using enum Shape;
  return {
      Generic("date_diff", {kVarchar, kClock, kClock}, kBigint, CountUnits<BoundariesCrossed>,
              MayFail),
      Generic("date_sub", {kVarchar, kClock, kClock}, kBigint, CountUnits<WholeUnits>, MayFail),
      Generic("age", {kMoment, kMoment}, kInterval, AgeBetween),
  };
}

}  // namespace qe
