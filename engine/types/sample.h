// A series' samples, and the NaNs that stand where it has no number. No computation gives those.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/types/labels.h"

namespace qe {

// From here on the series is absent. The bits are Prometheus's.
inline constexpr uint64_t kStaleBits = 0x7ff0000000000002;
// A native histogram. Only its time is kept, so that a query that selects it can be refused.
inline constexpr uint64_t kHistogramBits = 0x7ff0000000000003;

inline double StaleMarker() { return std::bit_cast<double>(kStaleBits); }
inline double HistogramMarker() { return std::bit_cast<double>(kHistogramBits); }
inline bool IsStale(double value) { return std::bit_cast<uint64_t>(value) == kStaleBits; }
inline bool IsHistogram(double value) { return std::bit_cast<uint64_t>(value) == kHistogramBits; }

struct TimeSeries {
  Labels labels;
  std::vector<int64_t> times;  // In milliseconds, rising strictly.
  std::vector<double> values;
  bool has_start_times = false;

  bool operator==(const TimeSeries&) const = default;
};

}  // namespace qe
