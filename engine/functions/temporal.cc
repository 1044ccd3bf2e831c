// Arithmetic on DATE, TIMESTAMP and INTERVAL.
#include <cmath>
#include <vector>

#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/interval.h"

namespace qe {
namespace {

template <int kSign>
Fault ShiftTimestamp(const Call& call, int64_t& result, int64_t timestamp, Int128 interval) {
  return StoreInRange(call, result, AddInterval(timestamp, Interval::Unpack(kSign * interval)));
}

// The result is a DATE, so only an interval's whole days count. The binder calls this only for an
// interval that has nothing else, and otherwise casts the date to a TIMESTAMP first.
template <int kSign>
Fault ShiftDate(const Call&, int64_t& result, int64_t date, Int128 packed) {
  Interval interval = Interval::Unpack(kSign * packed);
  interval.nanos = 0;
  const std::optional<int64_t> shifted = AddInterval(date * kMicrosPerDay, interval);
  result = DayOf(shifted.value_or(0));
  return OverflowIf(!shifted);
}

template <int kSign>
Fault AddDays(const Call& call, int64_t& result, int64_t date, int64_t days) {
  return StoreInRange(call, result, std::optional(date + Int128{kSign} * days));
}

template <auto kFunction, typename A, typename B>
Fault Swapped(const Call& call, int64_t& result, A a, B b) {
  return kFunction(call, result, b, a);
}

Fault TimeBetween(const Call&, Int128& result, int64_t end, int64_t start) {
  const int64_t micros = end - start;
  result = Interval{0, static_cast<int32_t>(micros / kMicrosPerDay),
                    micros % kMicrosPerDay * kNanosPerMicro}
               .Pack();
  return Fault::kNone;
}

template <int kSign>
Fault AddIntervals(const Call&, Int128& result, Int128 left, Int128 right) {
  const std::optional<Interval> sum = Interval::Unpack(left).Plus(Interval::Unpack(kSign * right));
  result = sum.value_or(Interval{}).Pack();
  return OverflowIf(!sum);
}

Fault ScaleInterval(const Call&, Int128& result, Int128 packed, int64_t factor) {
  const std::optional<Interval> product = Interval::Unpack(packed).Times(factor);
  result = product.value_or(Interval{}).Pack();
  return OverflowIf(!product);
}

Fault ScaleIntervalSwapped(const Call& call, Int128& result, int64_t factor, Int128 packed) {
  return ScaleInterval(call, result, packed, factor);
}

// A fraction of a month spills into days, and one of a day into the time, which is rounded to
// microseconds.
template <bool kDivides>
Fault ScaleIntervalByReal(const Call&, Int128& result, Int128 packed, double operand) {
  if (kDivides && operand == 0) return Fault::kDivisionByZero;
  const auto scaled = [&](auto part) {
    return kDivides ? static_cast<double>(part) / operand : static_cast<double>(part) * operand;
  };
  const Interval interval = Interval::Unpack(packed);
  double months = 0;
  double days = 0;
  const double month_fraction = std::modf(scaled(interval.months), &months);
  const double day_fraction =
      std::modf(scaled(interval.calendar_days()) + month_fraction * kDaysPerMonth, &days);
  const double micros =
      std::round(scaled(interval.clock_nanos()) / kNanosPerMicro + day_fraction * kMicrosPerDay);
  if (!(std::fabs(months) + std::fabs(days) + std::fabs(micros) < 1e24)) return Fault::kOverflow;
  const std::optional<Interval> product =
      Interval::Of(static_cast<Int128>(months), static_cast<Int128>(days),
                   static_cast<Int128>(micros) * kNanosPerMicro);
  result = product.value_or(Interval{}).Pack();
  return OverflowIf(!product);
}

Fault ScaleIntervalByRealSwapped(const Call& call, Int128& result, double factor, Int128 packed) {
  return ScaleIntervalByReal<false>(call, result, packed, factor);
}

Fault NegateInterval(const Call&, Int128& result, Int128 interval) {
  result = -interval;
  return Fault::kNone;
}

// Months differ in length, so only a constant one gives bounds.
Bounds ShiftBounds(const Function& function, const Signature& types,
                   std::span<const Range> ranges) {
  std::vector<Range> widened(ranges.begin(), ranges.end());
  for (size_t i = 0; i < widened.size(); ++i) {
    Range& range = widened[i];
    if (types.arguments[i] == kInterval && range.min != range.max) {
      return MayFail(function, types, ranges);
    }
    // Adding a month is monotonic only in whole days: January 30 and 31 land on the same one.
    if (types.arguments[i] == kTimestamp) {
      range.min = Int128{DayOf(static_cast<int64_t>(range.min))} * kMicrosPerDay;
      range.max = Int128{DayOf(static_cast<int64_t>(range.max)) + 1} * kMicrosPerDay - 1;
    }
  }
  return AtCorners(function, types, widened);
}

}  // namespace

std::vector<Function> TemporalFunctions() {
  constexpr TypeKind kInt = TypeKind::kBigint;
  constexpr TypeKind kDay = TypeKind::kDate;
  constexpr TypeKind kTime = TypeKind::kTimestamp;
  constexpr TypeKind kSpan = TypeKind::kInterval;
  return {
      {"+", {kDay, kSpan}, kDay, RoutineOf<ShiftDate<1>>(), ShiftBounds},
      {"+", {kSpan, kDay}, kDay, RoutineOf<Swapped<ShiftDate<1>, Int128, int64_t>>(), ShiftBounds},
      {"-", {kDay, kSpan}, kDay, RoutineOf<ShiftDate<-1>>(), ShiftBounds},
      {"+", {kDay, kInt}, kDay, RoutineOf<AddDays<1>>(), AtCorners},
      {"+", {kInt, kDay}, kDay, RoutineOf<AddDays<1>>(), AtCorners},
      {"-", {kDay, kInt}, kDay, RoutineOf<AddDays<-1>>(), AtCorners},
      {"-", {kDay, kDay}, kInt, RoutineOf<AddDays<-1>>(), AtCorners},

      {"+", {kTime, kSpan}, kTime, RoutineOf<ShiftTimestamp<1>>(), ShiftBounds},
      {"+",
       {kSpan, kTime},
       kTime,
       RoutineOf<Swapped<ShiftTimestamp<1>, Int128, int64_t>>(),
       ShiftBounds},
      {"-", {kTime, kSpan}, kTime, RoutineOf<ShiftTimestamp<-1>>(), ShiftBounds},
      {"-", {kTime, kTime}, kSpan, RoutineOf<TimeBetween>(), NeverFails},

      {"+", {kSpan, kSpan}, kSpan, RoutineOf<AddIntervals<1>>(), MayFail},
      {"-", {kSpan, kSpan}, kSpan, RoutineOf<AddIntervals<-1>>(), MayFail},
      {"*", {kSpan, kInt}, kSpan, RoutineOf<ScaleInterval>(), MayFail},
      {"*", {kInt, kSpan}, kSpan, RoutineOf<ScaleIntervalSwapped>(), MayFail},
      {"*", {kSpan, TypeKind::kDouble}, kSpan, RoutineOf<ScaleIntervalByReal<false>>(), MayFail},
      {"*", {TypeKind::kDouble, kSpan}, kSpan, RoutineOf<ScaleIntervalByRealSwapped>(), MayFail},
      {"/", {kSpan, TypeKind::kDouble}, kSpan, RoutineOf<ScaleIntervalByReal<true>>(), MayFail},
      {"-", {kSpan}, kSpan, RoutineOf<NegateInterval>(), AtCorners},
  };
}

}  // namespace qe
