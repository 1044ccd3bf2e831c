// Go's spellings of times and durations. Every time is in UTC.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace qe::alerting {

struct GoTime {
  int64_t nanos = 0;  // Since 1970.
};

struct GoDuration {
  int64_t nanos = 0;
};

// A layout shows how to write Monday, 2 January 2006 at 15:04:05. The default is Time.String's.
std::string FormatGoTime(GoTime time,
                         std::string_view layout = "2006-01-02 15:04:05.999999999 -0700 MST");

// As in 1h0m30s or 1.5ms.
std::string FormatGoDuration(GoDuration duration);

}  // namespace qe::alerting
