// Taking dates, timestamps and intervals apart, rounding them down, and putting them together.
#include <chrono>
#include <cmath>

#include "absl/time/civil_time.h"

#include "engine/functions/kind_names.h"
#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/decimal.h"
#include "engine/types/interval.h"

namespace qe {
namespace {

namespace chrono = std::chrono;

constexpr absl::CivilDay kEpoch(1970, 1, 1);

Int128 FloorDivide(Int128 a, Int128 b) { return a / b - (a % b < 0 ? 1 : 0); }

// Unlike Abseil's, this conversion has no loop.
chrono::year_month_day CivilOf(int64_t timestamp) {
  return chrono::sys_days(chrono::days(DayOf(timestamp)));
}
int64_t MidnightOf(absl::CivilDay day) { return (day - kEpoch) * kMicrosPerDay; }

int64_t Year(int64_t t) { return static_cast<int>(CivilOf(t).year()); }
int64_t Month(int64_t t) { return static_cast<unsigned>(CivilOf(t).month()); }
int64_t Quarter(int64_t t) { return (Month(t) + 2) / 3; }
int64_t Day(int64_t t) { return static_cast<unsigned>(CivilOf(t).day()); }
int64_t DayOfYear(int64_t t) { return absl::GetYearDay(absl::CivilDay(Year(t), Month(t), Day(t))); }
int64_t IsoWeekday(int64_t t) {
  return chrono::weekday(chrono::sys_days(chrono::days(DayOf(t)))).iso_encoding();
}
int64_t Weekday(int64_t t) { return IsoWeekday(t) % 7; }
// An ISO week belongs to the year of its Thursday.
int64_t ThursdayOf(int64_t t) { return t + (4 - IsoWeekday(t)) * kMicrosPerDay; }
int64_t Week(int64_t t) { return (DayOfYear(ThursdayOf(t)) + 6) / 7; }
int64_t IsoYear(int64_t t) { return Year(ThursdayOf(t)); }

template <int64_t kUnit, int64_t kWithin>
int64_t Clock(int64_t t) {
  return (t - DayOf(t) * kMicrosPerDay) % kWithin / kUnit;
}

template <int64_t kUnit>
int64_t StartOf(int64_t t) {
  return static_cast<int64_t>(FloorDivide(t, kUnit)) * kUnit;
}

template <int kMonths>
int64_t StartOfMonths(int64_t t) {
  return MidnightOf(absl::CivilDay(Year(t), (Month(t) - 1) / kMonths * kMonths + 1, 1));
}

int64_t StartOfWeek(int64_t t) { return (DayOf(t) + 1 - IsoWeekday(t)) * kMicrosPerDay; }
int64_t UnixSeconds(int64_t t) { return static_cast<int64_t>(FloorDivide(t, kMicrosPerSecond)); }

template <int64_t (*kOfTime)(int64_t)>
Fault OfTime(const Call&, int64_t& result, int64_t timestamp) {
  result = kOfTime(timestamp);
  return Fault::kNone;
}

template <int kMost>
Bounds UpTo(const Function&, const Signature&, std::span<const Range>) {
  return {{0, kMost}};
}

template <int64_t (*kOfTime)(int64_t)>
Function Part(std::string_view name, BoundsRule bounds) {
  return {name, {kTime}, kInt, RoutineOf<OfTime<kOfTime>>(), bounds};
}

template <int64_t (*kOfTime)(int64_t)>
Function Truncation(std::string_view name) {
  return {name, {kTime}, kTime, RoutineOf<OfTime<kOfTime>>(), AtCorners};
}

template <auto kField, int64_t kUnit, int64_t kWithin = INT64_MAX>
Fault OfInterval(const Call&, int64_t& result, Int128 interval) {
  result = Interval::Unpack(interval).*kField % kWithin / kUnit;
  return Fault::kNone;
}

Fault Epoch(const Call&, double& result, int64_t timestamp) {
  result = static_cast<double>(timestamp) / kMicrosPerSecond;
  return Fault::kNone;
}

Fault Seconds(const Call&, double& result, Int128 packed) {
  const auto [months, days, micros] = Interval::Unpack(packed);
  const Int128 total = (Int128{months} * kDaysPerMonth + days) * kMicrosPerDay + micros;
  result = static_cast<double>(total) / kMicrosPerSecond;
  return Fault::kNone;
}

// The start of the stride that holds `timestamp`, where one starts at `origin`.
Fault Bin(const Call& call, int64_t& result, Int128 packed, int64_t timestamp, int64_t origin) {
  const Interval stride = Interval::Unpack(packed);
  const Int128 micros = Int128{stride.days} * kMicrosPerDay + stride.micros;
  if (packed <= 0 || (stride.months != 0 && micros != 0)) return Fault::kInvalidArgument;
  if (stride.months == 0) {
    return StoreInRange(call, result,
                        std::optional(origin + FloorDivide(timestamp - origin, micros) * micros));
  }
  const int64_t apart = 12 * (Year(timestamp) - Year(origin)) + Month(timestamp) - Month(origin);
  const auto months = static_cast<int32_t>(FloorDivide(apart, stride.months) * stride.months);
  std::optional<int64_t> start = AddInterval(origin, {.months = months});
  if (start && *start > timestamp) start = AddInterval(origin, {.months = months - stride.months});
  return StoreInRange(call, result, start);
}

Fault MakeDate(const Call&, int64_t& result, int64_t year, int64_t month, int64_t day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31 ||
      absl::CivilDay(year, month, day).day() != day)
    return Fault::kInvalidArgument;
  result = absl::CivilDay(year, month, day) - kEpoch;
  return Fault::kNone;
}

template <int64_t kUnit>
Fault FromCount(const Call& call, int64_t& result, int64_t count) {
  return StoreInRange(call, result, std::optional(Int128{count} * kUnit));
}

constexpr int kMicrosecondScale = 6;

Fault FromExactSeconds(const Call& call, int64_t& result, Int128 seconds) {
  const int scale = call.types.arguments[0].scale;
  if (scale > kMicrosecondScale && seconds % PowerOfTen(scale - kMicrosecondScale) != 0)
    return Fault::kNanoseconds;
  return StoreInRange(call, result, Rescale(seconds, scale, kMicrosecondScale));
}

Bounds ExactSecondsBounds(const Function& function, const Signature& types,
                          std::span<const Range> ranges) {
  return (types.arguments[0].scale > kMicrosecondScale ? MayFail : AtCorners)(function, types,
                                                                              ranges);
}

Fault FromSeconds(const Call& call, int64_t& result, double seconds) {
  if (!(std::fabs(seconds) < 1e12)) return Fault::kOverflow;
  return StoreInRange(call, result, std::optional(std::llround(seconds * kMicrosPerSecond)));
}

}  // namespace

std::vector<Function> DatePartFunctions() {
  constexpr int64_t kSecond = kMicrosPerSecond;
  constexpr int64_t kMinute = kMicrosPerMinute;
  constexpr int64_t kHour = kMicrosPerHour;
  constexpr auto kMonths = &Interval::months;
  constexpr auto kMicros = &Interval::micros;
  return {
      Part<Year>("year", AtCorners),
      Part<IsoYear>("isoyear", AtCorners),
      Part<Quarter>("quarter", UpTo<4>),
      Part<Month>("month", UpTo<12>),
      Part<Week>("week", UpTo<53>),
      Part<Day>("day", UpTo<31>),
      Part<DayOfYear>("doy", UpTo<366>),
      Part<Weekday>("dow", UpTo<6>),
      Part<IsoWeekday>("isodow", UpTo<7>),
      Part<Clock<kHour, kMicrosPerDay>>("hour", UpTo<23>),
      Part<Clock<kMinute, kHour>>("minute", UpTo<59>),
      Part<Clock<kSecond, kMinute>>("second", UpTo<59>),
      Part<Clock<1000, kMinute>>("millisecond", UpTo<59'999>),
      Part<Clock<1, kMinute>>("microsecond", UpTo<59'999'999>),
      Part<UnixSeconds>("to_unixtime", AtCorners),
      {"epoch", {kTime}, TypeKind::kDouble, RoutineOf<Epoch>(), NeverFails},

      {"year", {kSpan}, kInt, RoutineOf<OfInterval<kMonths, 12>>(), NeverFails},
      {"month", {kSpan}, kInt, RoutineOf<OfInterval<kMonths, 1, 12>>(), NeverFails},
      {"day", {kSpan}, kInt, RoutineOf<OfInterval<&Interval::days, 1>>(), NeverFails},
      {"hour", {kSpan}, kInt, RoutineOf<OfInterval<kMicros, kHour>>(), NeverFails},
      {"minute", {kSpan}, kInt, RoutineOf<OfInterval<kMicros, kMinute, kHour>>(), NeverFails},
      {"second", {kSpan}, kInt, RoutineOf<OfInterval<kMicros, kSecond, kMinute>>(), NeverFails},
      {"epoch", {kSpan}, TypeKind::kDouble, RoutineOf<Seconds>(), NeverFails},

      Truncation<StartOfMonths<12>>("trunc_year"),
      Truncation<StartOfMonths<3>>("trunc_quarter"),
      Truncation<StartOfMonths<1>>("trunc_month"),
      Truncation<StartOfWeek>("trunc_week"),
      Truncation<StartOf<kMicrosPerDay>>("trunc_day"),
      Truncation<StartOf<kHour>>("trunc_hour"),
      Truncation<StartOf<kMinute>>("trunc_minute"),
      Truncation<StartOf<kSecond>>("trunc_second"),
      Truncation<StartOf<1000>>("trunc_millisecond"),
      Truncation<StartOf<1>>("trunc_microsecond"),
      {"date_bin", {kSpan, kTime, kTime}, kTime, RoutineOf<Bin>()},

      {"make_date", {kInt, kInt, kInt}, TypeKind::kDate, RoutineOf<MakeDate>()},
      {"from_unixtime", {kInt}, kTime, RoutineOf<FromCount<kSecond>>(), AtCorners},
      {"from_unixtime",
       {TypeKind::kDecimal},
       kTime,
       RoutineOf<FromExactSeconds>(),
       ExactSecondsBounds},
      {"from_unixtime", {TypeKind::kDouble}, kTime, RoutineOf<FromSeconds>()},
      {"to_timestamp_millis", {kInt}, kTime, RoutineOf<FromCount<1000>>(), AtCorners},
      {"to_timestamp_micros", {kInt}, kTime, RoutineOf<FromCount<1>>(), AtCorners},
  };
}

}  // namespace qe
