#include "engine/storage/series.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

#include "engine/base/error.h"
#include "engine/types/metric_text.h"
#include "engine/types/sample.h"

namespace qe {

SeriesSet::SeriesSet(std::vector<TimeSeries> series) {
  std::erase_if(series, [](const TimeSeries& one) { return one.times.empty(); });
  std::ranges::sort(series, {}, &TimeSeries::labels);
  SeriesSchema schema{.series = series.size(), .newest = series.empty() ? 0 : INT64_MIN};
  absl::flat_hash_set<absl::Span<const int64_t>> known_times;
  series_.reserve(series.size());
  for (TimeSeries& one : series) {
    auto times = known_times.find(absl::MakeConstSpan(one.times));
    if (times == known_times.end()) {
      held_.Add(one.times.size() * sizeof(int64_t));
      times = known_times.emplace(times_.emplace_back(std::move(one.times))).first;
    }
    const bool has_histograms = std::ranges::any_of(one.values, IsHistogram);
    const bool has_markers = has_histograms || std::ranges::any_of(one.values, IsStale);
    const Stored& stored = series_.emplace_back(Stored{
        std::move(one.labels), *times, std::move(one.values), has_markers, one.has_start_times});
    held_.Add(sizeof stored + 2 * stored.labels.bytes().size() +
              stored.values.size() * sizeof(double));
    for (const auto& [name, value] : stored.labels.pairs())
      postings_[{name, value}].push_back(series_.size() - 1);
    ++schema.series_by_metric[std::string(stored.labels.Get(kMetricName))];
    schema.newest = std::max(schema.newest, times->back());
    schema.has_refused_samples |= has_histograms || one.has_start_times;
  }
  schema_ = std::make_shared<const SeriesSchema>(std::move(schema));
}

std::span<const uint32_t> SeriesSet::Having(Label label) const {
  const auto found = postings_.find({label.name, label.value});
  return found == postings_.end() ? std::span<const uint32_t>() : found->second;
}

void RefuseIfUnsupported(const SeriesSet::Stored& series, double value, Span selector) {
  if (!IsHistogram(value) && !series.has_start_times) return;
  Fail(ErrorCategory::kUnsupported, selector, "{} are not supported, and {} has one here",
       IsHistogram(value) ? "native histograms" : "start timestamps",
       FormatSeriesName(series.labels));
}

}  // namespace qe
