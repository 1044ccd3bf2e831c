#include "engine/io/series/samples_table.h"

#include <set>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/types/calendar.h"
#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

constexpr size_t kSegmentRows = 1 << 16;

enum Ordinal : uint8_t { kMetric, kLabels, kTime, kValue, kHistogram };

std::set<std::string_view> LabelNames(std::span<const TimeSeries> all,
                                      const std::set<std::string>& more) {
  std::set<std::string_view> names(more.begin(), more.end());
  for (const TimeSeries& series : all) {
    for (const Label label : series.labels.pairs()) names.insert(label.name);
  }
  names.erase(kMetricName);
  return names;
}

TableSchema SchemaFor(const std::set<std::string_view>& label_names, bool has_histograms) {
  TableSchema schema{
      "", {{"metric", kVarchar}, {"labels", kVarchar}, {"time", kTimestamp}, {"value", kDouble}}};
  if (has_histograms) schema.columns.push_back({"histogram", kVarchar});
  std::set<std::string> taken;
  for (const ColumnDefinition& column : schema.columns) taken.insert(column.name);
  for (const std::string_view label : label_names) {
    std::string name(label);
    while (!taken.insert(Lowercase(name)).second) name.insert(0, "label_");
    schema.columns.push_back({std::move(name), kVarchar});
  }
  return schema;
}

int64_t TimestampOf(const TimeSeries& series, size_t sample) {
  const int64_t millis = series.times[sample];
  if (!kTimestampRange.Contains(millis * 1000)) {
    Fail(ErrorCategory::kUnsupported, std::nullopt,
         "times outside the years 1 to 9999 are not supported in table 'samples', and {} has a "
         "sample at time {}",
         FormatSeriesName(series.labels), FormatSeconds(millis));
  }
  return millis * 1000;
}

// The empty string stands for NULL, as it does for an absent label.
void PushText(std::string_view text, size_t count, FlatColumn& column) {
  const StringRef value(text);
  for (size_t i = 0; i < count; ++i) text.empty() ? column.PushNull() : column.Push(value);
}

void PushValue(double value, bool has_histograms, ColumnarBatch& batch) {
  IsHistogram(value) ? batch.columns[kValue].PushNull() : batch.columns[kValue].Push(value);
  if (!has_histograms) return;
  PushText(IsHistogram(value) ? DescribeHistogram(HistogramIn(value)) : "", 1,
           batch.columns[kHistogram]);
}

// Fills the text columns of the rows that have only a time and a value so far.
void PushLabels(const Labels& labels, const std::set<std::string_view>& names,
                ColumnarBatch& batch) {
  const size_t count = batch.rows - batch.columns[kMetric].size();
  PushText(labels.Get(kMetricName), count, batch.columns[kMetric]);
  PushText(FormatLabels(labels.With(kMetricName, "")), count, batch.columns[kLabels]);
  size_t ordinal = batch.columns.size() - names.size();
  for (const std::string_view name : names)
    PushText(labels.Get(name), count, batch.columns[ordinal++]);
}

}  // namespace

Table SamplesTable(std::span<const TimeSeries> all, std::string name,
                   const std::set<std::string>& more_labels) {
  const std::set<std::string_view> names = LabelNames(all, more_labels);
  const bool has_histograms =
      std::ranges::any_of(all, [](const TimeSeries& one) { return !one.histograms.empty(); });
  TableSchema schema = SchemaFor(names, has_histograms);
  schema.name = std::move(name);
  std::vector<SegmentPtr> segments;
  ColumnarBatch batch = EmptyBatchFor(schema);
  const auto end_segment = [&] {
    segments.push_back(
        std::make_shared<const Segment>(std::exchange(batch, EmptyBatchFor(schema))));
  };
  for (const TimeSeries& series : all) {
    for (size_t i = 0; i < series.times.size(); ++i) {
      if (IsStale(series.values[i])) continue;
      batch.columns[kTime].Push(TimestampOf(series, i));
      PushValue(series.values[i], has_histograms, batch);
      if (++batch.rows < kSegmentRows) continue;
      PushLabels(series.labels, names, batch);
      end_segment();
    }
    PushLabels(series.labels, names, batch);
  }
  if (batch.rows > 0) end_segment();
  return Table(std::move(schema), std::move(segments));
}

}  // namespace qe
