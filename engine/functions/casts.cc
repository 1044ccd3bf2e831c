// CAST. A cast's signature has its target as the result, narrow integer types included.
#include <cmath>

#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/functions/routine.h"
#include "engine/functions/string_support.h"
#include "engine/types/decimal.h"
#include "engine/types/exact_sum.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// Among BOOLEAN, BIGINT and DECIMAL: the first two have scale 0.
template <typename From, typename To>
Fault Rescaled(const Call& call, To& result, From value) {
  return StoreInRange(call, result,
                      Rescale(value, call.types.arguments[0].scale, call.types.result.scale));
}

template <typename From>
Fault ToDouble(const Call& call, double& result, From value) {
  result = DecimalToDouble(value, call.types.arguments[0].scale);
  return Fault::kNone;
}

Fault DoubleToBigint(const Call& call, int64_t& result, double value) {
  if (!(std::fabs(value) <= 0x1p63)) return Fault::kOverflow;
  return StoreInRange(call, result, std::optional(static_cast<Int128>(value)));
}

// Goes through the digits that the double prints as, so that 2.675e0 rounds to 2.68.
Fault DoubleToDecimal(const Call& call, Int128& result, double value) {
  const std::string digits = FormatValue(Value::Double(value), kDouble);
  return StoreInRange(call, result, ParseDecimal(digits, call.types.result.scale));
}

template <typename From>
Fault IsNonZero(const Call&, uint8_t& result, From value) {
  result = value != 0 ? 1 : 0;
  return Fault::kNone;
}

template <typename From>
Fault ToText(const Call& call, StringRef& result, From value) {
  result = StringRef(call.arena.Copy(FormatValue(ToValue(value), call.types.arguments[0])));
  return Fault::kNone;
}

Bounds ShortText(const Function&, const Signature&, std::span<const Range>) { return {{0, 128}}; }

template <typename To>
Fault FromText(const Call& call, To& result, StringRef text) {
  const std::optional<Value> value = ParseValue(text.view(), call.types.result);
  if (!value) return Fault::kMalformedText;
  result = FromValue<To>(*value);
  return Fault::kNone;
}

// Only a cast drops a time. Text that stands for a DATE by itself, as in a file, may have none.
Fault DateFromText(const Call&, int64_t& result, StringRef text) {
  const std::optional<int64_t> day = ParseDayOfTimestamp(Trim(text.view()));
  result = day.value_or(0);
  return day ? Fault::kNone : Fault::kMalformedText;
}

Fault Midnight(const Call&, int64_t& result, int64_t date) {
  result = date * kMicrosPerDay;
  return Fault::kNone;
}

Fault DateOf(const Call&, int64_t& result, int64_t timestamp) {
  result = DayOf(timestamp);
  return Fault::kNone;
}

// A type of microseconds drops any finer digits.
Fault TimestampFromText(const Call& call, int64_t& result, StringRef text) {
  const std::optional<Int128> nanos = ParseNanos(Trim(text.view()), call.types.result);
  const std::optional<int64_t> timestamp =
      nanos ? TimestampAt(*nanos, call.types.result) : std::nullopt;
  result = timestamp.value_or(0);
  return timestamp ? Fault::kNone : Fault::kMalformedText;
}

// Between two zoned types the instant stays. Otherwise the time that the clocks show does.
Fault ConvertedTime(const Call& call, int64_t& result, int64_t time) {
  const DataType from = call.types.arguments[0];
  const DataType to = call.types.result;
  if (IsZoned(from) && IsZoned(to))
    return StoreInRange(call, result, TimestampAt(NanosOf(time, from), to));
  const Int128 local_time = LocalTimeOf(time, from);
  if (to == kDate)
    return StoreInRange(call, result, std::optional(FloorDivide<Int128>(local_time, kNanosPerDay)));
  if (to == kTimeOfDay)
    return StoreInRange(call, result,
                        std::optional(FloorRemainder<Int128>(local_time, kNanosPerDay)));
  return StoreInRange(call, result, TimestampAtLocalTime(local_time, to));
}

// Clocks that are put back make a local time fall as the instant rises. No zone is a day off UTC.
Bounds ConvertedTimeBounds(const Function& function, const Signature& types,
                           std::span<const Range> ranges) {
  const DataType from = types.arguments[0];
  if (types.result == kTimeOfDay) return NeverFails(function, types, ranges);
  const bool is_shifted = IsZoned(from) != IsZoned(types.result) &&
                          (from.zone() != nullptr || types.result.zone() != nullptr);
  if (!is_shifted) return AtCorners(function, types, ranges);
  const int64_t two_days = 2 * (from == kDate             ? 1
                                : CountsNanoseconds(from) ? kNanosPerDay
                                                          : kMicrosPerDay);
  const Range wider{ranges[0].min - two_days, ranges[0].max + two_days};
  return (RangeOf(from).Contains(wider) ? AtCorners : MayFail)(function, types, std::array{wider});
}

Fault BytesFromText(const Call& call, StringRef& result, StringRef text) {
  const std::optional<Value> value = ParseValue(text.view(), call.types.result);
  return value ? StoreText(call, result, value->string()) : Fault::kMalformedText;
}

Fault BytesToText(const Call& call, StringRef& result, StringRef bytes) {
  return StoreText(call, result, FormatValue(ToValue(bytes), call.types.arguments[0]));
}

Fault UuidFromBlob(const Call&, StringRef& result, StringRef bytes) {
  result = bytes;
  return bytes.size() == kUuidBytes ? Fault::kNone : Fault::kInvalidArgument;
}

template <typename T>
Fault Unchanged(const Call&, T& result, T value) {
  result = value;
  return Fault::kNone;
}

Bounds SameRange(const Function&, const Signature&, std::span<const Range> ranges) {
  return {ranges[0]};
}

template <auto kFunction>
Function Cast(DataType from, DataType to, BoundsRule bounds) {
  return {"cast", {from.kind}, to.kind, RoutineOf<kFunction>(), bounds};
}

template <typename T>
void AddTextCasts(DataType type, std::vector<Function>& casts) {
  casts.push_back(Cast<ToText<T>>(type, kVarchar, ShortText));
  casts.push_back(Cast<FromText<T>>(kVarchar, type, MayFail));
}

// Where the list has a cast already, that one is taken.
void AddTimestampCasts(std::vector<Function>& casts) {
  constexpr std::array kTypes = {kTimestamp, kTimestampNs, kTimestampTz, kTimestampTzNs};
  for (const DataType type : kTypes) {
    casts.push_back(Cast<ToText<int64_t>>(type, kVarchar, ShortText));
    casts.push_back(Cast<TimestampFromText>(kVarchar, type, MayFail));
    casts.push_back(Cast<ConvertedTime>(kDate, type, ConvertedTimeBounds));
    for (const DataType to :
         {kDate, kTimeOfDay, kTimestamp, kTimestampNs, kTimestampTz, kTimestampTzNs})
      casts.push_back(Cast<ConvertedTime>(type, to, ConvertedTimeBounds));
  }
}

}  // namespace

std::vector<Function> CastFunctions() {
  constexpr DataType kDecimal{TypeKind::kDecimal};
  std::vector<Function> casts = {
      Cast<Unchanged<uint8_t>>(kBoolean, kBoolean, SameRange),
      Cast<Rescaled<uint8_t, int64_t>>(kBoolean, kBigint, AtCorners),
      Cast<Rescaled<uint8_t, Int128>>(kBoolean, kDecimal, AtCorners),
      Cast<ToDouble<uint8_t>>(kBoolean, kDouble, NeverFails),

      Cast<IsNonZero<int64_t>>(kBigint, kBoolean, NeverFails),
      Cast<Rescaled<int64_t, int64_t>>(kBigint, kBigint, AtCorners),
      Cast<Rescaled<int64_t, Int128>>(kBigint, kDecimal, AtCorners),
      Cast<ToDouble<int64_t>>(kBigint, kDouble, NeverFails),

      Cast<IsNonZero<Int128>>(kDecimal, kBoolean, NeverFails),
      Cast<Rescaled<Int128, int64_t>>(kDecimal, kBigint, AtCorners),
      Cast<Rescaled<Int128, Int128>>(kDecimal, kDecimal, AtCorners),
      Cast<ToDouble<Int128>>(kDecimal, kDouble, NeverFails),

      Cast<IsNonZero<double>>(kDouble, kBoolean, NeverFails),
      Cast<DoubleToBigint>(kDouble, kBigint, MayFail),
      Cast<DoubleToDecimal>(kDouble, kDecimal, MayFail),
      Cast<Unchanged<double>>(kDouble, kDouble, SameRange),

      Cast<Unchanged<int64_t>>(kDate, kDate, SameRange),
      Cast<Midnight>(kDate, kTimestamp, AtCorners),
      Cast<DateOf>(kTimestamp, kDate, AtCorners),
      Cast<Unchanged<int64_t>>(kTimestamp, kTimestamp, SameRange),
      Cast<Unchanged<Int128>>(kInterval, kInterval, SameRange),
      Cast<Unchanged<int64_t>>(kTimeOfDay, kTimeOfDay, SameRange),
      Cast<Unchanged<StringRef>>(kVarchar, kVarchar, SameRange),

      Cast<Unchanged<StringRef>>(kBlob, kBlob, SameRange),
      Cast<Unchanged<StringRef>>(kUuid, kUuid, SameRange),
      Cast<Unchanged<StringRef>>(kUuid, kBlob, SameRange),
      Cast<UuidFromBlob>(kBlob, kUuid, MayFail),
      Cast<BytesFromText>(kVarchar, kBlob, NeverFails),
      Cast<BytesFromText>(kVarchar, kUuid, MayFail),
      Cast<BytesToText>(kBlob, kVarchar, Grows<4>),
      Cast<BytesToText>(kUuid, kVarchar, ShortText),
  };
  AddTextCasts<uint8_t>(kBoolean, casts);
  AddTextCasts<int64_t>(kBigint, casts);
  AddTextCasts<Int128>(kDecimal, casts);
  AddTextCasts<double>(kDouble, casts);
  casts.push_back(Cast<ToText<int64_t>>(kDate, kVarchar, ShortText));
  casts.push_back(Cast<DateFromText>(kVarchar, kDate, MayFail));
  AddTextCasts<int64_t>(kTimeOfDay, casts);
  AddTextCasts<Int128>(kInterval, casts);
  AddTimestampCasts(casts);
  return casts;
}

}  // namespace qe
