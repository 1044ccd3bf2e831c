// What TIME and the timestamps with a zone or nanoseconds add to temporal.cc and date_parts.cc:
// their arithmetic, their counts since 1970, and the way from one zone to another.
#include "engine/functions/generic.h"
#include "engine/functions/registry.h"
#include "engine/types/exact_sum.h"
#include "engine/types/time_zone.h"
#include "engine/types/timestamps.h"

namespace qe {
namespace {

int64_t HeldTime(const Item& time) { return static_cast<int64_t>(time.integer()); }

Int128 NanosAt(const Call& call, ItemSpan args, size_t index) {
  return NanosOf(HeldTime(args[index]), call.types.arguments[index]);
}

Fault GiveTime(Item& result, std::optional<int64_t> time) {
  return time ? Give(result, Item::Integer(*time)) : Fault::kOverflow;
}

// A TIME goes round the clock.
template <int kSign, size_t kTimeAt>
Fault ShiftAnyTime(const Call& call, Item& result, ItemSpan args) {
  const Interval interval = Interval::Unpack(kSign * args[1 - kTimeAt].integer());
  const int64_t time = HeldTime(args[kTimeAt]);
  if (call.types.result == kTimeOfDay)
    return GiveTime(result, FloorRemainder(time + interval.nanos, kNanosPerDay));
  return GiveTime(result, Shifted(time, call.types.result, interval));
}

// With a zone, the difference is in hours and not in days, so that adding it back is exact.
Fault AnyTimeBetween(const Call& call, Item& result, ItemSpan args) {
  const Interval between = *Interval::Of(0, 0, NanosAt(call, args, 0) - NanosAt(call, args, 1));
  return Give(
      result,
      Item::Integer((IsZoned(call.types.arguments[0]) ? between : between.Canonical()).Pack()));
}

template <size_t kDateAt>
Fault DateAndTime(const Call&, Item& result, ItemSpan args) {
  return GiveTime(result, HeldTime(args[kDateAt]) * kMicrosPerDay +
                              HeldTime(args[1 - kDateAt]) / kNanosPerMicro);
}

Fault MakeTime(const Call&, Item& result, ItemSpan args) {
  const Int128 seconds = args[2].integer();
  if (!Range{0, 23}.Contains(args[0].integer()) || !Range{0, 59}.Contains(args[1].integer()) ||
      !Range{0, kNanosPerMinute - 1}.Contains(seconds))
    return Fault::kInvalidArgument;
  return Give(result, Item::Integer(args[0].integer() * kNanosPerHour +
                                    args[1].integer() * kNanosPerMinute + seconds));
}

// The seconds are read exactly, in nine places.
std::optional<Signature> BindMakeTime(std::span<const Argument> arguments) {
  const DataType seconds = DataType::Decimal(kMaxPrecision, 9);
  if (arguments.size() != 3) return std::nullopt;
  const Argument last = arguments[2].type == kDouble ? Argument{seconds} : arguments[2];
  return BindShapes(std::array<Parameter, 3>{kBigint, kBigint, seconds}, kTimeOfDay,
                    std::array{arguments[0], arguments[1], last});
}

template <int64_t kUnit>
Fault CountSince1970(const Call& call, Item& result, ItemSpan args) {
  result = Item::Integer(FloorDivide<Int128>(NanosAt(call, args, 0), kUnit));
  return kInt64Range.Contains(result.integer()) ? Fault::kNone : Fault::kOverflow;
}

Fault SecondsSince1970(const Call& call, Item& result, ItemSpan args) {
  return Give(result, Item::Double(DecimalToDouble(NanosAt(call, args, 0), 9)));
}

Fault NanosOfMinute(const Call& call, Item& result, ItemSpan args) {
  const Int128 local_time = LocalTimeOf(HeldTime(args[0]), call.types.arguments[0]);
  return Give(result, Item::Integer(FloorRemainder<Int128>(local_time, kNanosPerMinute)));
}

Fault UtcOffsetOf(const Call& call, Item& result, ItemSpan args) {
  return Give(result,
              Item::Integer(ZoneOf(call.types.arguments[0]).OffsetAt(NanosAt(call, args, 0))));
}

// timezone(zone, t) turns an instant into that zone's local time, or a local time into its instant.
std::optional<Signature> BindTimezone(std::span<const Argument> arguments) {
  std::optional<Signature> types =
      BindShapes(std::array<Parameter, 2>{kVarchar, Shape::kMoment}, Shape::kMoment, arguments);
  if (types)
    types->result = TimestampType(!IsZoned(types->result), CountsNanoseconds(types->result));
  return types;
}

Fault AcrossZone(const Call& call, Item& result, ItemSpan args) {
  const TimeZone* zone = FindTimeZone(args[0].string());
  if (zone == nullptr) return Fault::kUnknownZone;
  const Int128 nanos = NanosAt(call, args, 1);
  const DataType type = call.types.result;
  return GiveTime(
      result, TimestampAt(IsZoned(type) ? zone->InstantOf(nanos) : zone->LocalTimeOf(nanos), type));
}

}  // namespace

std::vector<Function> TimestampFunctions() {
  using enum Shape;
  return {
      Generic("+", {kClock, kInterval}, kClock, ShiftAnyTime<1, 0>, MayFail),
      Generic("+", {kInterval, kClock}, kClock, ShiftAnyTime<1, 1>, MayFail),
      Generic("-", {kClock, kInterval}, kClock, ShiftAnyTime<-1, 0>, MayFail),
      Generic("-", {kClock, kClock}, kInterval, AnyTimeBetween),
      Generic("+", {kDate, kTimeOfDay}, kTimestamp, DateAndTime<0>),
      Generic("+", {kTimeOfDay, kDate}, kTimestamp, DateAndTime<1>),
      Generic("make_time", BindMakeTime, MakeTime, MayFail),

      Generic("epoch", {kClock}, kDouble, SecondsSince1970),
      Generic("to_unixtime", {kMoment}, kBigint, CountSince1970<kNanosPerSecond>),
      Generic("epoch_ms", {kClock}, kBigint, CountSince1970<1'000'000>),
      Generic("epoch_us", {kClock}, kBigint, CountSince1970<kNanosPerMicro>),
      Generic("epoch_ns", {kClock}, kBigint, CountSince1970<1>, MayFail),
      Generic("nanosecond", {kClock}, kBigint, NanosOfMinute),

      Generic("utc_offset", {kMoment}, kBigint, UtcOffsetOf),
      Generic("timezone", BindTimezone, AcrossZone, MayFail),
  };
}

}  // namespace qe
