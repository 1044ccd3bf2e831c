#include "engine/plan/promql/nodes.h"

#include <algorithm>
#include <map>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/types/histogram_text.h"
#include "engine/types/metric_text.h"

namespace qe {

bool Promql::operator==(const Promql& other) const {
  return node->payload == other.node->payload && arguments == other.arguments;
}

namespace promql {
namespace {

int64_t FloorDivide(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

TimeGrid CheckedGrid(TimeGrid grid, std::optional<Span> span) {
  if (grid.count > kMaxSteps) {
    Fail(ErrorCategory::kLimit, span, "this would take {} steps, and at most {} are allowed",
         grid.count, kMaxSteps);
  }
  return grid;
}

}  // namespace

const std::vector<Column>& SampleColumns() {
  static const std::vector<Column> kColumns = {{ColumnId{0}, "", "labels", kVarchar},
                                               {ColumnId{1}, "", "time", kBigint},
                                               {ColumnId{2}, "", "value", kDouble}};
  return kColumns;
}

TimeGrid Request::GridOver(const SeriesSchema& series) const {
  if (!is_range()) return {times ? times->start : series.newest, 0, 1};
  const auto [start, end, step] = *times;
  return CheckedGrid({start, step, static_cast<size_t>((end - start) / step + 1)}, std::nullopt);
}

TimeGrid PromqlSubquery::GridUnder(const TimeGrid& outer, Span span) const {
  if (outer.count == 0) return {};
  const int64_t first = FloorDivide(outer.start - range, step) + 1;
  const int64_t last = FloorDivide(outer[outer.count - 1], step);
  return CheckedGrid({first * step, step, static_cast<size_t>(last - first + 1)}, span);
}

Labels CountValues::GroupOf(const Labels& series, double value) const {
  const std::string text =
      IsHistogram(value) ? DescribeHistogram(HistogramIn(value)) : FormatPlain(value);
  return series.Unmarked().With(label, text).Where([&](std::string_view name) {
    return grouping.Keeps(name) || (name == label && !grouping.excludes);
  });
}

Labels BinaryOp::ResultLabels(const Labels& many, const Labels& one) const {
  Labels labels = many.Named(naming);
  if (cardinality == Cardinality::kOneToOne)
    return labels.Where([&](auto name) { return matching.Lists(name) != matching.excludes; });
  for (const std::string& name : included) labels = labels.With(name, one.Get(name));
  return return_bool ? labels.Named(naming) : labels;
}

Labels Histogram::ResultLabels(const Labels& histogram, double quantile) const {
  if (quantile_label.empty()) return histogram.Named(naming);
  // OpenMetrics writes a whole number as 1.0.
  std::string text = FormatSample(quantile + 0.0);
  if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
  return histogram.With(quantile_label, text).Named(naming);
}

Labels InfoEnrich::TargetOf(const Labels& series) {
  return series.Unmarked().Where(
      [](std::string_view name) { return name == "instance" || name == "job"; });
}

std::optional<Labels> InfoEnrich::Enriched(const Labels& series,
                                           std::span<const Labels* const> infos, Span span) const {
  const auto accepts_none = [](const Matcher& matcher) { return matcher.Accepts(""); };
  if (infos.empty() && !std::ranges::all_of(data, accepts_none)) return std::nullopt;
  std::map<std::string_view, std::string_view> added;
  for (const Labels* info : infos) {
    for (const auto& [name, value] : info->pairs()) {
      const bool is_wanted = data.empty() || std::ranges::count(data, name, &Matcher::label) > 0;
      if (name == kMetricName || !is_wanted || !series.Get(name).empty()) continue;
      if (added.try_emplace(name, value).first->second != value)
        Fail(ErrorCategory::kRuntime, span, "conflicting label: {}", FormatLabelName(name));
    }
  }
  Labels enriched = series;
  for (const auto& [name, value] : added) enriched = enriched.With(name, value);
  return enriched;
}

Promql MakePayload(Node node, std::vector<ScalarExpr> arguments) {
  return {std::make_shared<const Node>(std::move(node)), std::move(arguments)};
}

Project MakeProject(ScalarExpr labels, ScalarExpr value) {
  return {{{LabelsColumn(), std::move(labels)},
           ProjectItem::PassThrough(TimeColumn()),
           {ValueColumn(), std::move(value)}}};
}

}  // namespace promql
}  // namespace qe
