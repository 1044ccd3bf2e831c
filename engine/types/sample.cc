#include "engine/types/sample.h"

#include <algorithm>
#include <cmath>

#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"

namespace qe {

bool IsSameSample(double a, double b) {
  if (IsHistogram(a) || IsHistogram(b))
    return IsHistogram(a) && IsHistogram(b) && HistogramIn(a) == HistogramIn(b);
  return a == b || (std::isnan(a) && std::isnan(b) && IsStale(a) == IsStale(b));
}

std::string FormatPoint(double value) {
  if (IsHistogram(value)) return FormatHistogram(HistogramIn(value));
  return IsStale(value) ? "stale" : FormatSample(value);
}

void TimeSeries::Append(int64_t time, double value, int64_t start_time) {
  if (start_time != kNoStartTime || !start_times.empty()) {
    start_times.resize(times.size(), kNoStartTime);
    start_times.push_back(start_time);
  }
  if (IsHistogram(value)) histograms.push_back(HistogramIn(value).shared_from_this());
  times.push_back(time);
  values.push_back(value);
}

bool TimeSeries::operator==(const TimeSeries& other) const {
  return labels == other.labels && times == other.times && start_times == other.start_times &&
         std::ranges::equal(values, other.values, IsSameSample);
}

}  // namespace qe
