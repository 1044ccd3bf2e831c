// What the four timestamp types share. Each holds microseconds or nanoseconds in 64 bits, with or
// without a zone. The functions here widen any of them to nanoseconds in 128 bits, so that one
// piece of code serves all four.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/types/interval.h"

namespace qe {

// The timestamp type with these two traits, which names no zone.
constexpr DataType TimestampType(bool is_zoned, bool counts_nanoseconds) {
  if (is_zoned) return counts_nanoseconds ? kTimestampTzNs : kTimestampTz;
  return counts_nanoseconds ? kTimestampNs : kTimestamp;
}

// Nanoseconds since 1970: in UTC for a zoned type, and else on the value's own clock.
constexpr Int128 NanosOf(int64_t timestamp, DataType type) {
  return CountsNanoseconds(type) ? timestamp : Int128{timestamp} * kNanosPerMicro;
}
// The reverse, cut to the type's unit. Empty outside its range.
std::optional<int64_t> TimestampAt(Int128 nanos, DataType type);

// The same two for the time that the clocks of the type's zone show. A DATE has one too.
Int128 LocalTimeOf(int64_t timestamp, DataType type);
std::optional<int64_t> TimestampAtLocalTime(Int128 local_time, DataType type);

// Months and days move the local time, and the rest of the interval then moves the instant.
std::optional<int64_t> Shifted(int64_t timestamp, DataType type, Interval interval);

// Text without an offset or a zone is a local time of the type's. Text with one is an instant,
// which a type without a zone holds in UTC. Gives nanoseconds, as NanosOf does.
std::optional<Int128> ParseNanos(std::string_view text, DataType type);
// A zoned time ends in its offset, or in Z.
std::string FormatAnyTimestamp(int64_t timestamp, DataType type);

}  // namespace qe
