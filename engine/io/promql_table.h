// A PromQL answer as rows.
#pragma once

#include <cstdint>
#include <string>

#include "engine/io/result.h"

namespace qe {

enum class TimeSpelling : uint8_t {
  kSeconds,   // For programs: 1704067320.
  kReadable,  // For people, as FormatInstant gives it.
};

// A row for each sample: its series, its time and its value, all as text. A scalar or a string has
// no series.
Result Tabulated(const PromqlResult& result, TimeSpelling spelling = TimeSpelling::kSeconds);

// RFC 3339 in UTC, with milliseconds only if there are any: 2024-01-01T00:02:00Z.
std::string FormatInstant(int64_t millis);

}  // namespace qe
