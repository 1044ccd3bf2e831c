// Taking dates, timestamps and intervals apart, rounding them down, and putting them together.
#include <cmath>

#include "absl/time/civil_time.h"

#include "engine/functions/civil_fields.h"
#include "engine/functions/generic.h"
#include "engine/functions/kind_names.h"
#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/decimal.h"
#include "engine/types/exact_sum.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

using civil::Clock, civil::Day, civil::DayOfYear, civil::IsoWeekday, civil::IsoYear, civil::Month,
    civil::Quarter, civil::StartOf, civil::StartOfMonths, civil::StartOfWeek, civil::UnixSeconds,
    civil::Week, civil::Weekday, civil::Year;

constexpr int kMicrosecondScale = 6;
constexpr int kNanosecondScale = 9;

template <int64_t (*kOfTime)(int64_t)>
Fault OfTime(const Call&, int64_t& result, int64_t timestamp) {
  result = kOfTime(timestamp);
  return Fault::kNone;
}

template <int kMost>
Bounds UpTo(const Function&, const Signature&, std::span<const Range>) {
  return {{0, kMost}};
}

// The local time of any timestamp or TIME, in microseconds.
int64_t LocalMicros(const Call& call, const Item& time) {
  const Int128 nanos = LocalTimeOf(static_cast<int64_t>(time.integer()), call.types.arguments[0]);
  return static_cast<int64_t>(FloorDivide<Int128>(nanos, kNanosPerMicro));
}

template <int64_t (*kOfTime)(int64_t)>
Fault OfLocalTime(const Call& call, Item& result, ItemSpan args) {
  return Give(result, Item::Integer(kOfTime(LocalMicros(call, args[0]))));
}

// Where clocks change, a day starts when its date first shows, and an hour keeps the offset of the
// time in it. So the two hours that start at 01:00 on such a night stay apart.
template <int64_t (*kStartOf)(int64_t), Shape kShape>
Fault TruncateLocalTime(const Call& call, Item& result, ItemSpan args) {
  const DataType type = call.types.result;
  const auto time = static_cast<int64_t>(args[0].integer());
  const Int128 local_start = Int128{kStartOf(LocalMicros(call, args[0]))} * kNanosPerMicro;
  const Int128 nanos = kShape == Shape::kMoment && type.zone() != nullptr
                           ? type.zone()->FirstInstantFrom(local_start)
                           : NanosOf(time, type) - (LocalTimeOf(time, type) - local_start);
  const std::optional<int64_t> start = TimestampAt(nanos, type);
  return start ? Give(result, Item::Integer(*start)) : Fault::kOverflow;
}

// Each of these two adds a kernel for TIMESTAMP, and a generic function for the other types. Units
// below a day have the shape kClock, and so take a TIME too.
template <int64_t (*kOfTime)(int64_t), Shape kShape = Shape::kMoment>
void AddPart(std::string_view name, BoundsRule bounds, std::vector<Function>& functions) {
  functions.push_back({name, {kTime}, kInt, RoutineOf<OfTime<kOfTime>>(), bounds});
  // Clocks that are put back at midnight can take the year back with them.
  functions.push_back(Generic(name, {kShape}, kBigint, OfLocalTime<kOfTime>,
                              bounds == AtCorners ? UpTo<10'000> : bounds));
}

template <int64_t (*kStartOf)(int64_t), Shape kShape = Shape::kMoment>
void AddTruncation(std::string_view name, std::vector<Function>& functions) {
  functions.push_back({name, {kTime}, kTime, RoutineOf<OfTime<kStartOf>>(), AtCorners});
  functions.push_back(
      Generic(name, {kShape}, kShape, TruncateLocalTime<kStartOf, kShape>, MayFail));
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
  result = DecimalToDouble(Interval::Unpack(packed).length(), kNanosecondScale);
  return Fault::kNone;
}

// The start of the stride that holds `timestamp`, where one starts at `origin`.
Fault Bin(const Call& call, int64_t& result, Int128 packed, int64_t timestamp, int64_t origin) {
  const Interval stride = Interval::Unpack(packed);
  const Int128 micros = stride.time() / kNanosPerMicro;
  if (stride.length() <= 0 || stride.nanos % kNanosPerMicro != 0 ||
      (stride.months != 0 && micros != 0))
    return Fault::kInvalidArgument;
  if (stride.months == 0) {
    return StoreInRange(
        call, result,
        std::optional(origin + FloorDivide<Int128>(timestamp - origin, micros) * micros));
  }
  const int64_t apart = 12 * (Year(timestamp) - Year(origin)) + Month(timestamp) - Month(origin);
  const auto months =
      static_cast<int32_t>(FloorDivide<int64_t>(apart, stride.months) * stride.months);
  std::optional<int64_t> start = AddInterval(origin, {.months = months});
  if (start && *start > timestamp) start = AddInterval(origin, {.months = months - stride.months});
  return StoreInRange(call, result, start);
}

// The same for the other types. Strides are counted in UTC, as in PostgreSQL, and go round the
// clock for a TIME.
Fault BinAnyTime(const Call& call, Item& result, ItemSpan args) {
  const DataType type = call.types.result;
  const Interval stride = Interval::Unpack(args[0].integer());
  const Int128 time = NanosOf(static_cast<int64_t>(args[1].integer()), type);
  const Int128 origin = NanosOf(static_cast<int64_t>(args[2].integer()), type);
  if (stride.length() <= 0 || (type == kTimeOfDay && stride.length() >= kNanosPerDay))
    return Fault::kInvalidArgument;
  Int128 start = time - FloorRemainder(time - origin, stride.length());
  if (stride.months != 0) {
    const Int128 fraction = FloorRemainder<Int128>(origin, kNanosPerMicro);
    const std::optional<int64_t> micros = TimestampAt(time - fraction, kTimestamp);
    int64_t binned = 0;
    const Fault fault = !micros ? Fault::kOverflow
                                : Bin({{{}, kTimestamp}, call.arena}, binned, args[0].integer(),
                                      *micros, *TimestampAt(origin, kTimestamp));
    if (fault != Fault::kNone) return fault;
    start = NanosOf(binned, kTimestamp) + fraction;
  }
  const std::optional<int64_t> held =
      TimestampAt(type == kTimeOfDay ? FloorRemainder<Int128>(start, kNanosPerDay) : start, type);
  return held ? Give(result, Item::Integer(*held)) : Fault::kOverflow;
}

Fault MakeDate(const Call&, int64_t& result, int64_t year, int64_t month, int64_t day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31 ||
      absl::CivilDay(year, month, day).day() != day)
    return Fault::kInvalidArgument;
  result = absl::CivilDay(year, month, day) - civil::kEpoch;
  return Fault::kNone;
}

template <int64_t kUnit>
Fault FromCount(const Call& call, int64_t& result, int64_t count) {
  return StoreInRange(call, result, std::optional(Int128{count} * kUnit));
}

Fault FromExactSeconds(const Call& call, int64_t& result, Int128 seconds) {
  return StoreInRange(call, result,
                      Rescale(seconds, call.types.arguments[0].scale, kMicrosecondScale));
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
  constexpr auto kNanos = &Interval::nanos;
  std::vector<Function> functions = {
      {"to_unixtime", {kTime}, kInt, RoutineOf<OfTime<UnixSeconds>>(), AtCorners},
      {"epoch", {kTime}, TypeKind::kDouble, RoutineOf<Epoch>(), NeverFails},

      {"year", {kSpan}, kInt, RoutineOf<OfInterval<kMonths, 12>>(), NeverFails},
      {"month", {kSpan}, kInt, RoutineOf<OfInterval<kMonths, 1, 12>>(), NeverFails},
      {"day", {kSpan}, kInt, RoutineOf<OfInterval<&Interval::days, 1>>(), NeverFails},
      {"hour", {kSpan}, kInt, RoutineOf<OfInterval<kNanos, kNanosPerHour>>(), NeverFails},
      {"minute",
       {kSpan},
       kInt,
       RoutineOf<OfInterval<kNanos, kNanosPerMinute, kNanosPerHour>>(),
       NeverFails},
      {"second",
       {kSpan},
       kInt,
       RoutineOf<OfInterval<kNanos, kNanosPerSecond, kNanosPerMinute>>(),
       NeverFails},
      {"millisecond",
       {kSpan},
       kInt,
       RoutineOf<OfInterval<kNanos, 1'000'000, kNanosPerMinute>>(),
       NeverFails},
      {"microsecond",
       {kSpan},
       kInt,
       RoutineOf<OfInterval<kNanos, 1000, kNanosPerMinute>>(),
       NeverFails},
      {"nanosecond",
       {kSpan},
       kInt,
       RoutineOf<OfInterval<kNanos, 1, kNanosPerMinute>>(),
       NeverFails},
      {"epoch", {kSpan}, TypeKind::kDouble, RoutineOf<Seconds>(), NeverFails},

      {"date_bin", {kSpan, kTime, kTime}, kTime, RoutineOf<Bin>()},

      {"make_date", {kInt, kInt, kInt}, TypeKind::kDate, RoutineOf<MakeDate>()},
      {"from_unixtime", {kInt}, kTime, RoutineOf<FromCount<kSecond>>(), AtCorners},
      {"from_unixtime", {TypeKind::kDecimal}, kTime, RoutineOf<FromExactSeconds>(), AtCorners},
      {"from_unixtime", {TypeKind::kDouble}, kTime, RoutineOf<FromSeconds>()},
      {"to_timestamp_millis", {kInt}, kTime, RoutineOf<FromCount<1000>>(), AtCorners},
      {"to_timestamp_micros", {kInt}, kTime, RoutineOf<FromCount<1>>(), AtCorners},
      {"to_timestamp_nanos", {kInt}, TypeKind::kTimestampNs, RoutineOf<FromCount<1>>(), AtCorners},
      Generic("date_bin", {kInterval, Shape::kClock, Shape::kClock}, Shape::kClock, BinAnyTime,
              MayFail),
  };
  AddPart<Year>("year", AtCorners, functions);
  AddPart<IsoYear>("isoyear", AtCorners, functions);
  AddPart<Quarter>("quarter", UpTo<4>, functions);
  AddPart<Month>("month", UpTo<12>, functions);
  AddPart<Week>("week", UpTo<53>, functions);
  AddPart<Day>("day", UpTo<31>, functions);
  AddPart<DayOfYear>("doy", UpTo<366>, functions);
  AddPart<Weekday>("dow", UpTo<6>, functions);
  AddPart<IsoWeekday>("isodow", UpTo<7>, functions);
  AddPart<Clock<kHour, kMicrosPerDay>, Shape::kClock>("hour", UpTo<23>, functions);
  AddPart<Clock<kMinute, kHour>, Shape::kClock>("minute", UpTo<59>, functions);
  AddPart<Clock<kSecond, kMinute>, Shape::kClock>("second", UpTo<59>, functions);
  AddPart<Clock<1000, kMinute>, Shape::kClock>("millisecond", UpTo<59'999>, functions);
  AddPart<Clock<1, kMinute>, Shape::kClock>("microsecond", UpTo<59'999'999>, functions);
  AddTruncation<StartOfMonths<12>>("trunc_year", functions);
  AddTruncation<StartOfMonths<3>>("trunc_quarter", functions);
  AddTruncation<StartOfMonths<1>>("trunc_month", functions);
  AddTruncation<StartOfWeek>("trunc_week", functions);
  AddTruncation<StartOf<kMicrosPerDay>>("trunc_day", functions);
  AddTruncation<StartOf<kHour>, Shape::kClock>("trunc_hour", functions);
  AddTruncation<StartOf<kMinute>, Shape::kClock>("trunc_minute", functions);
  AddTruncation<StartOf<kSecond>, Shape::kClock>("trunc_second", functions);
  AddTruncation<StartOf<1000>, Shape::kClock>("trunc_millisecond", functions);
  AddTruncation<StartOf<1>, Shape::kClock>("trunc_microsecond", functions);
  return functions;
}

}  // namespace qe
