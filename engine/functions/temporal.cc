// Arithmetic on DATE, TIMESTAMP and INTERVAL.
#include <vector>

#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/types/decimal.h"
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
  interval.micros -= interval.micros % kMicrosPerDay;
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
  result = Interval{0, static_cast<int32_t>(micros / kMicrosPerDay), micros % kMicrosPerDay}.Pack();
  return Fault::kNone;
}

template <int kSign>
Fault AddIntervals(const Call&, Int128& result, Int128 left, Int128 right) {
  const Interval a = Interval::Unpack(left);
  const Interval b = Interval::Unpack(kSign * right);
  const std::optional<Interval> sum = Interval::Of(
      Int128{a.months} + b.months, Int128{a.days} + b.days, Int128{a.micros} + b.micros);
  result = sum.value_or(Interval{}).Pack();
  return OverflowIf(!sum);
}

Fault ScaleInterval(const Call&, Int128& result, Int128 packed, int64_t factor) {
  const auto [months, days, micros] = Interval::Unpack(packed);
  const bool is_huge =
      Magnitude(Int128{days} * factor) > INT64_MAX;  // Interval::Of would overflow.
  const std::optional<Interval> product =
      is_huge
          ? std::nullopt
          : Interval::Of(Int128{months} * factor, Int128{days} * factor, Int128{micros} * factor);
  result = product.value_or(Interval{}).Pack();
  return OverflowIf(!product);
}

Fault ScaleIntervalSwapped(const Call& call, Int128& result, int64_t factor, Int128 packed) {
  return ScaleInterval(call, result, packed, factor);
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
      {"-", {kSpan}, kSpan, RoutineOf<NegateInterval>(), AtCorners},
  };
}

}  // namespace qe
