#include "engine/types/timestamps.h"

#include "engine/types/time_zone.h"

namespace qe {

std::optional<int64_t> TimestampAt(Int128 nanos, DataType type) {
  const Int128 held = CountsNanoseconds(type) ? nanos : FloorDivide<Int128>(nanos, kNanosPerMicro);
  if (!RangeOf(type).Contains(held)) return std::nullopt;
  return static_cast<int64_t>(held);
}

Int128 LocalTimeOf(int64_t timestamp, DataType type) {
  if (type == kDate) return Int128{timestamp} * kNanosPerDay;
  const Int128 nanos = NanosOf(timestamp, type);
  return type.zone() != nullptr ? type.zone()->LocalTimeOf(nanos) : nanos;
}

std::optional<int64_t> TimestampAtLocalTime(Int128 local_time, DataType type) {
  return TimestampAt(type.zone() != nullptr ? type.zone()->InstantOf(local_time) : local_time,
                     type);
}

std::optional<int64_t> Shifted(int64_t timestamp, DataType type, Interval interval) {
  Int128 nanos = NanosOf(timestamp, type);
  if (interval.months != 0 || interval.calendar_days() != 0) {
    Int128 local_time = LocalTimeOf(timestamp, type);
    const auto day = static_cast<int64_t>(FloorDivide<Int128>(local_time, kNanosPerDay));
    local_time +=
        Int128{AddMonths(day, interval.months) + interval.calendar_days() - day} * kNanosPerDay;
    nanos = type.zone() != nullptr ? type.zone()->InstantOf(local_time) : local_time;
  }
  return TimestampAt(nanos + interval.clock_nanos(), type);
}

std::optional<Int128> ParseNanos(std::string_view text, DataType type) {
  const std::optional<WrittenTime> time = ParseWrittenTime(text);
  if (!time) return std::nullopt;
  const Int128 nanos =
      Int128{time->micros - time->offset_micros.value_or(0)} * kNanosPerMicro + time->nanos;
  if (time->offset_micros) return nanos;
  if (time->zone_name.empty())
    return type.zone() != nullptr ? type.zone()->InstantOf(nanos) : nanos;
  const TimeZone* zone = FindTimeZone(time->zone_name);
  return zone != nullptr ? std::optional(zone->InstantOf(nanos)) : std::nullopt;
}

std::string FormatAnyTimestamp(int64_t timestamp, DataType type) {
  const Int128 instant = NanosOf(timestamp, type);
  int offset = type.zone() != nullptr ? type.zone()->OffsetAt(instant) : 0;
  // The calendar's first and last hours are written in UTC, where the local time lies outside it.
  if (offset != 0 && !TimestampAt(LocalTimeOf(timestamp, type), kTimestamp)) offset = 0;
  const Int128 local_time = instant + Int128{offset} * kNanosPerSecond;
  std::string text =
      FormatTimestamp(static_cast<int64_t>(FloorDivide<Int128>(local_time, kNanosPerMicro)),
                      static_cast<int>(FloorRemainder<Int128>(local_time, kNanosPerMicro)));
  if (!IsZoned(type)) return text;
  return text + (offset == 0 ? "Z" : FormatUtcOffset(offset));
}

}  // namespace qe
