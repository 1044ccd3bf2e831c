#include "engine/storage/series.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

#include "engine/types/histogram_math.h"

namespace qe {

void SettleResetHints(TimeSeries& series) {
  if (series.histograms.empty()) return;
  std::vector<HistogramPtr> settled;
  for (size_t i = 0; i < series.values.size(); ++i) {
    if (!IsHistogram(series.values[i])) continue;
    const NativeHistogram& histogram = HistogramIn(series.values[i]);
    ResetHint hint = histogram.is_gauge() ? ResetHint::kGauge : ResetHint::kUnknown;
    if (!histogram.is_gauge() && i > 0 && IsHistogram(series.values[i - 1]) &&
        !settled.back()->is_gauge()) {
      hint = IsReset(*settled.back(), histogram) ? ResetHint::kReset : ResetHint::kNoReset;
    }
    settled.push_back(histogram.shared_from_this());
    if (hint == histogram.hint) continue;
    auto copy = std::make_shared<NativeHistogram>(histogram);
    copy->hint = hint;
    settled.back() = std::move(copy);
    series.values[i] = SampleOf(settled.back());
  }
  series.histograms = std::move(settled);
}

SeriesSet::SeriesSet(std::vector<TimeSeries> series) {
  std::erase_if(series, [](const TimeSeries& one) { return one.times.empty(); });
  std::ranges::sort(series, {}, &TimeSeries::labels);
  SeriesSchema schema{.series = series.size(), .has_only_floats = true};
  absl::flat_hash_map<absl::Span<const int64_t>, std::shared_ptr<const std::vector<int64_t>>>
      known_times;
  series_.reserve(series.size());
  for (TimeSeries& one : series) {
    schema.oldest = series_.empty() ? one.times[0] : std::min(schema.oldest, one.times[0]);
    schema.newest = series_.empty() ? one.times.back() : std::max(schema.newest, one.times.back());
    ++schema.series_by_metric[std::string(one.labels.Get(kMetricName))];

    auto times = known_times.find(absl::MakeConstSpan(one.times));
    if (times == known_times.end()) {
      held_.Add(one.times.size() * sizeof(int64_t));
      const auto own = std::make_shared<const std::vector<int64_t>>(std::move(one.times));
      times = known_times.emplace(*own, own).first;
    }
    SettleResetHints(one);
    schema.has_only_floats &= one.histograms.empty();
    held_.Add(sizeof(StoredSeries) + 2 * one.labels.bytes().size() +
              (one.values.size() + one.start_times.size()) * sizeof(double));
    for (const HistogramPtr& histogram : one.histograms) held_.Add(histogram->bytes());
    const bool has_markers = std::ranges::any_of(one.values, IsStale);
    series_.push_back(std::make_shared<const StoredSeries>(
        StoredSeries{std::move(one.labels), times->second, std::move(one.values),
                     std::move(one.start_times), std::move(one.histograms), has_markers}));
    for (const auto& [name, value] : series_.back()->labels.pairs())
      postings_[{name, value}].push_back(series_.size() - 1);
  }
  schema_ = std::make_shared<const SeriesSchema>(std::move(schema));
}

std::vector<StoredSeriesPtr> SeriesSet::Matching(std::span<const promql::Matcher> matchers,
                                                 TimeSpan span) const {
  const std::vector<uint32_t>* fewest = nullptr;
  for (const promql::Matcher& matcher : matchers) {
    if (matcher.op() != promql::MatchOp::kEqual || matcher.text().empty()) continue;
    const auto having = postings_.find({matcher.label(), matcher.text()});
    if (having == postings_.end()) return {};
    if (fewest == nullptr || having->second.size() < fewest->size()) fewest = &having->second;
  }
  std::vector<StoredSeriesPtr> matching;
  for (size_t i = 0; i < (fewest != nullptr ? fewest->size() : series_.size()); ++i) {
    const StoredSeriesPtr& series = series_[fewest != nullptr ? (*fewest)[i] : i];
    if (series->times->back() >= span.first && series->times->front() <= span.last &&
        AllAccept(matchers, series->labels)) {
      matching.push_back(series);
    }
  }
  return matching;
}

std::vector<StoredSeriesPtr> SeriesSet::Select(std::span<const promql::Matcher> matchers,
                                               TimeSpan span, ThreadPool& /*pool*/) const {
  return Matching(matchers, span);
}

std::vector<Labels> SeriesSet::SelectLabels(std::span<const promql::Matcher> matchers,
                                            TimeSpan span) const {
  std::vector<Labels> labels;
  for (const StoredSeriesPtr& series : Matching(matchers, span)) labels.push_back(series->labels);
  return labels;
}

}  // namespace qe
