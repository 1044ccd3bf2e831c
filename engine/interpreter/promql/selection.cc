#include "engine/interpreter/promql/selection.h"

#include "engine/functions/promql/growth.h"
#include "engine/types/metric_text.h"

namespace qe::promql::stepwise {

Selector::Selector(const TimeRange& range, const SeriesScan& scan, const TimeGrid& grid,
                   const SeriesStorage& storage, Byproducts& byproducts)
    : range_(range), byproducts_(byproducts) {
  if (grid.count == 0) return;
  // The storage applies only the matchers of the name, so that the oracle checks its other ones.
  std::vector<Matcher> of_name = scan.matchers;
  std::erase_if(of_name, [](const Matcher& matcher) { return matcher.label() != kMetricName; });
  ThreadPool this_thread(1);
  const TimeSpan span{grid.start - range.reach_back(), grid[grid.count - 1] + range.reach_ahead()};
  for (const StoredSeriesPtr& series : storage.Select(of_name, span, this_thread)) {
    if (!AllAccept(scan.matchers, series->labels)) continue;
    series_.push_back(series);
    byproducts.histograms.KeepOwner(series);
  }
}

size_t Selector::samples() const {
  size_t count = 0;
  for (const StoredSeriesPtr& series : series_) count += series->values.size();
  return count;
}

Window Selector::WindowAt(int64_t time) const {
  Window window{time - range_.range, time, {}, range_.extension};
  for (const StoredSeriesPtr& stored : series_) {
    const std::vector<int64_t>& times = *stored->times;
    std::vector<size_t> chosen;
    for (size_t i = 0; i < times.size(); ++i) {
      if (times[i] > time - range_.reach_back() && times[i] <= time + range_.reach_ahead())
        chosen.push_back(i);
    }
    if (range_.sees_markers() && !chosen.empty()) chosen = {chosen.back()};
    TimeSeries series{stored->labels};
    for (const size_t i : chosen) {
      if (IsStale(stored->values[i])) continue;
      series.Append(times[i], stored->values[i],
                    stored->start_times.empty() ? kNoStartTime : stored->start_times[i]);
    }
    if (!series.times.empty()) window.series.push_back(std::move(series));
  }
  return window;
}

Vector Selector::VectorAt(int64_t time, Span span) const {
  using enum TimeRange::Kind;
  const Window window = WindowAt(time);
  Vector samples;
  for (const TimeSeries& series : window.series) {
    double value = series.values[0];
    if (range_.kind == kInfoTimestamp && IsHistogram(value)) FailHistogramAsInfo(span);
    if (range_.kind == kTimestamp || range_.kind == kInfoTimestamp)
      value = SecondsOf(series.times[0]);
    if (range_.kind == kStartTimestamp) value = SecondsOf(series.StartTimeAt(0));
    if (range_.kind == kInterpolated)
      value = SmoothedValue(window.Of(series), {byproducts_, series.labels, range_.position});
    AddIfPresent(samples, {series.labels, value});
  }
  return samples;
}

}  // namespace qe::promql::stepwise
