// A series' samples.
//
// A sample's value is always a double, so that floats pay nothing for the other kinds. Those are
// signalling NaNs, which no computation gives: the staleness marker, and a native histogram, whose
// address is the NaN's payload. Whatever holds such a value also keeps its histogram alive.
//
// A double from outside, which may have any bits, must therefore pass through FloatSample.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "engine/types/labels.h"
#include "engine/types/native_histogram.h"

namespace qe {

// From here on the series is absent. The bits are Prometheus's.
inline constexpr uint64_t kStaleBits = 0x7ff0000000000002;

inline double StaleMarker() { return std::bit_cast<double>(kStaleBits); }
inline bool IsStale(double value) { return std::bit_cast<uint64_t>(value) == kStaleBits; }

// Keeps numbers and the staleness marker, and turns any other NaN into a plain one.
inline double FloatSample(double value) {
  return value == value || IsStale(value) ? value : std::numeric_limits<double>::quiet_NaN();
}

inline constexpr int kAddressBits = 50;
inline constexpr uint64_t kHistogramTag = 0x7ff4000000000000;

inline bool IsHistogram(double value) {
  return std::bit_cast<uint64_t>(value) >> kAddressBits == kHistogramTag >> kAddressBits;
}

inline double SampleOf(const HistogramPtr& histogram) {
  return std::bit_cast<double>(kHistogramTag | std::bit_cast<uintptr_t>(histogram.get()));
}

// `value` must be a histogram.
inline const NativeHistogram& HistogramIn(double value) {
  return *std::bit_cast<const NativeHistogram*>(std::bit_cast<uint64_t>(value) ^ kHistogramTag);
}

// Whether two values are of one kind and equal. NaN equals NaN.
bool IsSameSample(double a, double b);

// A value as a `load` block spells it: 1.5, stale or {{count:1}}.
std::string FormatPoint(double value);

// The start time of a sample that has none, as in Prometheus.
inline constexpr int64_t kNoStartTime = 0;

struct TimeSeries {
  Labels labels;
  std::vector<int64_t> times;  // In milliseconds, rising strictly.
  std::vector<double> values;
  // Since when each sample has counted. Empty if none says.
  std::vector<int64_t> start_times;
  // Keeps the histograms among `values` alive.
  std::vector<HistogramPtr> histograms;

  // Adds a sample after the others, and shares in the ownership of a histogram.
  void Append(int64_t time, double value, int64_t start_time = kNoStartTime);
  int64_t StartTimeAt(size_t i) const {
    return start_times.empty() ? kNoStartTime : start_times[i];
  }

  bool operator==(const TimeSeries& other) const;
};

}  // namespace qe
