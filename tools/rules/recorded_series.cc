#include "tools/rules/recorded_series.h"

#include <algorithm>

namespace qe::alerting {
namespace {

// The indexes of the first sample in `span`, and of the one after the last.
std::pair<size_t, size_t> SamplesIn(const StoredSeries& series, TimeSpan span) {
  const std::vector<int64_t>& times = *series.times;
  return {std::ranges::lower_bound(times, span.first) - times.begin(),
          std::ranges::upper_bound(times, span.last) - times.begin()};
}

// The samples in `span` of both series, of which the input's end at `input_ends`. The input wins
// where both have one. Returns null if there are none. A marker is added at `stale_at`, which lies
// after the input's samples and before the written ones.
StoredSeriesPtr Overlaid(const StoredSeries& input, int64_t input_ends,
                         std::optional<int64_t> stale_at, const StoredSeries& written,
                         TimeSpan span) {
  auto [i, input_end] = SamplesIn(input, {span.first, std::min(span.last, input_ends)});
  auto [j, written_end] = SamplesIn(written, span);
  TimeSeries both;
  while (i < input_end || j < written_end) {
    const int64_t input_time = i < input_end ? (*input.times)[i] : INT64_MAX;
    const int64_t written_time = j < written_end ? (*written.times)[j] : INT64_MAX;
    if (written_time < input_time) {
      both.Append(written_time, written.values[j]);
    } else {
      both.Append(input_time, input.values[i],
                  input.start_times.empty() ? kNoStartTime : input.start_times[i]);
      if (++i == input_end && stale_at) both.Append(*stale_at, StaleMarker());
    }
    if (written_time <= input_time) ++j;
  }
  if (both.times.empty()) return nullptr;
  return std::make_shared<const StoredSeries>(StoredSeries{
      input.labels, std::make_shared<const std::vector<int64_t>>(std::move(both.times)),
      std::move(both.values), std::move(both.start_times), std::move(both.histograms),
      input.has_markers || written.has_markers || stale_at.has_value()});
}

const Labels& LabelsOfStored(const StoredSeriesPtr& series) { return series->labels; }

}  // namespace

GrowingSeries::GrowingSeries(Labels labels, StoredSeriesPtr input)
    : times_(std::make_shared<std::vector<int64_t>>()),
      series_(std::make_shared<StoredSeries>(StoredSeries{std::move(labels), times_})),
      input_(std::move(input)) {}

bool GrowingSeries::Add(int64_t time, double value) {
  if (input_ != nullptr) {
    const auto [index, end] = SamplesIn(*input_, {time, time});
    if (index < end) return IsSameSample(input_->values[index], value);
  }
  // Only a series that several rules write gets a sample anywhere but at its end.
  const auto place = times_->empty() || times_->back() < time
                         ? times_->end()
                         : std::ranges::lower_bound(*times_, time);
  const auto its_value = series_->values.begin() + (place - times_->begin());
  if (place != times_->end() && *place == time) return IsSameSample(*its_value, value);
  series_->values.insert(its_value, value);
  times_->insert(place, time);
  series_->has_markers |= IsStale(value);
  if (IsHistogram(value)) series_->histograms.push_back(HistogramIn(value).shared_from_this());
  const size_t bytes = times_->capacity() * (sizeof(time) + sizeof(value));
  if (bytes != held_.bytes()) held_.Resize(bytes);
  return true;
}

void RecordedSeries::ReplaceInput(int64_t time, WriterOf writer_of) {
  replaced_from_ = time;
  writer_of_ = std::move(writer_of);
}

std::optional<int64_t> RecordedSeries::StaleAt(std::string_view writer,
                                               const StoredSeries& written) const {
  const auto first_write = first_writes_.find(writer);
  if (first_write == first_writes_.end()) return std::nullopt;
  const int64_t time = std::max(first_write->second, replaced_from_);
  if (!written.times->empty() && written.times->front() <= time) return std::nullopt;
  return time;
}

GrowingSeries& RecordedSeries::SeriesWith(const Labels& labels) {
  const std::string metric(labels.Get(kMetricName));
  StoredSeriesPtr in_input;
  if (writer_of_(labels).empty() && schema()->series_by_metric.contains(metric)) {
    std::vector<promql::Matcher> matchers;
    for (const auto& [name, value] : labels.pairs())
      matchers.emplace_back(std::string(name), promql::MatchOp::kEqual, std::string(value));
    ThreadPool this_thread(1);
    for (const StoredSeriesPtr& series : input_->Select(matchers, {}, this_thread)) {
      if (series->labels == labels) in_input = series;
    }
  }
  return written_[metric].try_emplace(labels, labels, in_input).first->second;
}

std::vector<StoredSeriesPtr> RecordedSeries::SelectWritten(
    std::span<const promql::Matcher> matchers, TimeSpan span) const {
  auto metrics = std::pair(written_.begin(), written_.end());
  for (const promql::Matcher& matcher : matchers) {
    if (matcher.label() == kMetricName && matcher.op() == promql::MatchOp::kEqual)
      metrics = written_.equal_range(matcher.text());
  }
  std::vector<StoredSeriesPtr> selected;
  for (auto metric = metrics.first; metric != metrics.second; ++metric) {
    for (const auto& [labels, series] : metric->second) {
      StoredSeriesPtr stored = series.stored();
      const std::vector<int64_t>& times = *stored->times;
      if (!times.empty() && times.back() >= span.first && times.front() <= span.last &&
          promql::AllAccept(matchers, labels))
        selected.push_back(std::move(stored));
    }
  }
  if (!std::ranges::is_sorted(selected, {}, LabelsOfStored))
    std::ranges::sort(selected, {}, LabelsOfStored);
  return selected;
}

std::vector<StoredSeriesPtr> RecordedSeries::Select(std::span<const promql::Matcher> matchers,
                                                    TimeSpan span, ThreadPool& pool) const {
  const std::vector<StoredSeriesPtr> written = SelectWritten(matchers, span);
  const StoredSeriesPtr nothing = GrowingSeries(Labels()).stored();
  std::vector<StoredSeriesPtr> selected;
  auto next = written.begin();
  for (StoredSeriesPtr& input : input_->Select(matchers, span, pool)) {
    while (next != written.end() && (*next)->labels < input->labels) selected.push_back(*next++);
    const bool is_written = next != written.end() && (*next)->labels == input->labels;
    const StoredSeries& on_top = is_written ? **next++ : *nothing;
    const std::string_view writer = writer_of_(input->labels);
    const int64_t ends = writer.empty() ? now_ : std::min(now_, replaced_from_ - 1);
    const std::optional<int64_t> stale_at = StaleAt(writer, on_top);
    if (is_written || stale_at || std::min(span.last, input->times->back()) > ends)
      input = Overlaid(*input, ends, stale_at, on_top, span);
    if (input != nullptr) selected.push_back(std::move(input));
  }
  selected.insert(selected.end(), next, written.end());
  return selected;
}

std::vector<Labels> RecordedSeries::SelectLabels(std::span<const promql::Matcher> matchers,
                                                 TimeSpan span) const {
  ThreadPool this_thread(1);
  std::vector<Labels> labels;
  for (const StoredSeriesPtr& series : Select(matchers, span, this_thread))
    labels.push_back(series->labels);
  return labels;
}

}  // namespace qe::alerting
