// Timestamps to and from text by a format, as to_char and to_timestamp do. date_codes.h has the
// codes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/functions/fault.h"
#include "engine/types/data_type.h"

namespace qe {

// Returns microseconds since 1970, which may lie outside the calendar. Empty unless all of `text`
// matches, and is no finer than that.
std::optional<Int128> ReadTimestamp(std::string_view text, std::string_view format);

// The same in nanoseconds, and it tells why there is no time: kMalformedText, kContradictoryFields,
// kIncompleteFields or kZoneName. It may not notice that the format itself is bad, which
// FindDateFormatProblem tells.
Fault ReadNanos(std::string_view text, std::string_view format, Int128& nanos);

// Takes any timestamp type, or a TIME. Empty if the format has an unknown code, or no code for a
// field.
std::optional<std::string> WriteTimestamp(int64_t timestamp, std::string_view format,
                                          DataType type = kTimestamp);

}  // namespace qe
