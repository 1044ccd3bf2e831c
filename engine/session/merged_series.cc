#include "engine/session/merged_series.h"

#include <algorithm>

#include "engine/base/accountant.h"
#include "engine/base/error.h"
#include "engine/base/watch.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

// A dump spells a staleness marker as NaN, and must not conflict with the folder that it is from.
bool SamplesAgree(double a, double b) {
  return IsSameSample(a, b) || (a != a && b != b && !IsHistogram(a) && !IsHistogram(b));
}

// One series from the samples that `pieces` have in `span`, or null if they have none.
StoredSeriesPtr JoinPieces(std::span<const StoredSeriesPtr> pieces, TimeSpan span) {
  struct Sample {
    int64_t time;
    double value;
    int64_t start_time;
  };
  std::vector<Sample> samples;
  for (const StoredSeriesPtr& piece : pieces) {
    const std::vector<int64_t>& times = *piece->times;
    const auto before = std::ssize(samples);
    for (size_t i = std::ranges::lower_bound(times, span.first) - times.begin();
         i < times.size() && times[i] <= span.last; ++i) {
      samples.push_back({times[i], piece->values[i],
                         piece->start_times.empty() ? kNoStartTime : piece->start_times[i]});
    }
    std::ranges::inplace_merge(samples, samples.begin() + before, {}, &Sample::time);
  }
  if (samples.empty()) return nullptr;

  TimeSeries all{pieces[0]->labels};
  for (const auto [time, value, start_time] : samples) {
    if (all.times.empty() || all.times.back() != time) {
      all.Append(time, value, start_time);
    } else if (!SamplesAgree(all.values.back(), value)) {
      Fail(ErrorCategory::kInput, std::nullopt,
           "conflicting samples for {} at time {}: {} in one source, but {} in another",
           FormatSeriesName(all.labels), FormatSeconds(time), FormatPoint(all.values.back()),
           FormatPoint(value));
    }
  }
  struct ChargedSeries {
    Charge held;
    StoredSeries series;
  };
  const auto joined = std::make_shared<ChargedSeries>();
  joined->held.Resize(all.times.size() * sizeof(Sample));
  joined->series.labels = std::move(all.labels);
  joined->series.times = std::make_shared<const std::vector<int64_t>>(std::move(all.times));
  joined->series.has_markers = std::ranges::any_of(all.values, IsStale);
  joined->series.values = std::move(all.values);
  joined->series.start_times = std::move(all.start_times);
  joined->series.histograms = std::move(all.histograms);
  return {joined, &joined->series};
}

class MergedSeries final : public SeriesStorage {
 public:
  explicit MergedSeries(std::vector<SeriesStoragePtr> parts) : parts_(std::move(parts)) {
    SeriesSchema sum;
    for (const SeriesStoragePtr& part : parts_) {
      const SeriesSchema& schema = *part->schema();
      if (schema.series == 0) continue;
      sum.oldest = sum.series == 0 ? schema.oldest : std::min(sum.oldest, schema.oldest);
      sum.newest = sum.series == 0 ? schema.newest : std::max(sum.newest, schema.newest);
      sum.series += schema.series;
      for (const auto& [metric, count] : schema.series_by_metric)
        sum.series_by_metric[metric] += count;
    }
    schema_ = std::make_shared<const SeriesSchema>(std::move(sum));
  }

  const SeriesSchemaPtr& schema() const override { return schema_; }

  std::vector<StoredSeriesPtr> Select(std::span<const promql::Matcher> matchers, TimeSpan span,
                                      ThreadPool& pool) const override {
    std::vector<StoredSeriesPtr> pieces;
    for (const SeriesStoragePtr& part : parts_) {
      const auto before = std::ssize(pieces);
      std::ranges::move(part->Select(matchers, span, pool), std::back_inserter(pieces));
      std::ranges::inplace_merge(pieces, pieces.begin() + before, {}, &StoredSeries::labels);
    }
    std::vector<StoredSeriesPtr> merged;
    for (size_t begin = 0, end = 0; begin < pieces.size(); begin = end) {
      Checkpoint();
      while (end < pieces.size() && pieces[end]->labels == pieces[begin]->labels) ++end;
      const auto alike = std::span(pieces).subspan(begin, end - begin);
      if (StoredSeriesPtr one = alike.size() == 1 ? alike[0] : JoinPieces(alike, span))
        merged.push_back(std::move(one));
    }
    return merged;
  }

  std::vector<Labels> SelectLabels(std::span<const promql::Matcher> matchers,
                                   TimeSpan span) const override {
    std::vector<Labels> labels;
    for (const SeriesStoragePtr& part : parts_) {
      const auto before = std::ssize(labels);
      std::ranges::move(part->SelectLabels(matchers, span), std::back_inserter(labels));
      std::ranges::inplace_merge(labels, labels.begin() + before);
      labels.erase(std::ranges::unique(labels).begin(), labels.end());
    }
    return labels;
  }

 private:
  std::vector<SeriesStoragePtr> parts_;
  SeriesSchemaPtr schema_;
};

}  // namespace

SeriesStoragePtr MergeSeries(std::vector<SeriesStoragePtr> parts) {
  return parts.size() == 1 ? parts[0] : std::make_shared<const MergedSeries>(std::move(parts));
}

}  // namespace qe
