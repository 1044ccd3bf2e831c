// What can be estimated from a native histogram's buckets. Within an exponential bucket the
// observations are taken to be spread evenly on a logarithmic scale, and within any other bucket on
// a linear one.
#pragma once

#include <span>
#include <string_view>

#include "engine/types/native_histogram.h"

namespace qe::promql {

struct HistogramEstimate {
  double value;
  // If observations of NaN have affected the value, the text of an info that says so.
  std::string_view effect_of_nans;
};

HistogramEstimate NativeQuantile(double q, const NativeHistogram& histogram);
HistogramEstimate NativeFraction(double lower, double upper, const NativeHistogram& histogram);

// Which observations a trim operator keeps: `h </ x` those below x, and `h >/ x` those above.
enum class Trimming : uint8_t { kKeepBelow, kKeepAbove };
inline std::string_view SymbolOf(Trimming trim) {
  return trim == Trimming::kKeepBelow ? "</" : ">/";
}

// If anything is trimmed off, the sum is estimated anew from what is left.
NativeHistogram Trimmed(const NativeHistogram& histogram, Trimming trim, double limit);

// A function of one histogram. To add one, add an entry to the list.
struct HistogramStatistic {
  std::string_view name;
  double (*value)(const NativeHistogram& histogram);
  bool reads_buckets = false;
};

std::span<const HistogramStatistic> AllHistogramStatistics();
const HistogramStatistic* FindHistogramStatistic(std::string_view name);

}  // namespace qe::promql
