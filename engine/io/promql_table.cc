#include "engine/io/promql_table.h"

#include <array>

#include "absl/time/time.h"

#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"

namespace qe {
namespace {

std::string ValueCell(const PromqlResult& result, const TimeSeries& series, size_t index) {
  if (result.type == PromqlResult::Type::kString) return result.text;
  const double value = series.values[index];
  if (result.type == PromqlResult::Type::kScalar) return FormatPlain(value);
  return IsHistogram(value) ? DescribeHistogram(HistogramIn(value)) : FormatSample(value);
}

}  // namespace

Result Tabulated(const PromqlResult& result, TimeSpelling spelling) {
  Result table{{{"series", kVarchar}, {"time", kVarchar}, {"value", kVarchar}}};
  if (result.type == PromqlResult::Type::kScalar || result.type == PromqlResult::Type::kString)
    table.columns.erase(table.columns.begin());
  table.data = ColumnarBatch(std::vector(table.columns.size(), Representation::kString));
  const auto format_time = spelling == TimeSpelling::kReadable ? FormatInstant : FormatSeconds;
  for (const TimeSeries& series : result.series) {
    const Value name = Value::String(FormatSeriesName(series.labels));
    for (size_t i = 0; i < series.times.size(); ++i) {
      const std::array row = {name, Value::String(format_time(series.times[i])),
                              Value::String(ValueCell(result, series, i))};
      table.data.PushRow(std::span(row).last(table.columns.size()));
    }
  }
  return table;
}

std::string FormatInstant(int64_t millis) {
  return absl::FormatTime(millis % 1000 == 0 ? "%E4Y-%m-%dT%H:%M:%SZ" : "%E4Y-%m-%dT%H:%M:%E3SZ",
                          absl::FromUnixMillis(millis), absl::UTCTimeZone());
}

}  // namespace qe
