#include "engine/optimizer/cost/promql_estimates.h"

#include <algorithm>

#include "engine/base/overloaded.h"
#include "engine/plan/promql/nodes.h"

namespace qe {
namespace {

constexpr double kSeriesPerGroup = 10;

Estimate EstimateScan(const promql::SeriesScan& scan) {
  auto candidates = static_cast<double>(scan.schema->series);
  double selectivity = 1;
  for (const promql::Matcher& matcher : scan.matchers) {
    const bool is_equality = matcher.op() == promql::MatchOp::kEqual;
    if (is_equality && matcher.label() == kMetricName) {
      const auto found = scan.schema->series_by_metric.find(matcher.text());
      candidates =
          found == scan.schema->series_by_metric.end() ? 0 : static_cast<double>(found->second);
    } else {
      selectivity *= is_equality ? 0.1 : matcher.is_negative() ? 0.9 : 1.0 / 3;
    }
  }
  return {candidates * selectivity, candidates};
}

double Groups(const LabelGrouping& grouping, double series) {
  const bool is_global = !grouping.excludes && grouping.names.empty();
  return std::min(series, is_global ? 1 : std::max(series / kSeriesPerGroup, 1.0));
}

}  // namespace

Estimate EstimatePromql(const Promql& op, std::span<const Estimate* const> inputs) {
  if (const auto* scan = std::get_if<promql::SeriesScan>(&op.node->payload))
    return EstimateScan(*scan);
  Estimate result{inputs.empty() ? 1 : inputs[0]->rows};
  for (const Estimate* input : inputs) result.cost += input->cost + input->rows;
  const double series = result.rows;
  result.rows = std::visit(
      Overloaded{
          [&](const promql::BinaryOp& binary) { return inputs[binary.many_side()]->rows; },
          [&](const promql::VectorSetOp& set) {
            return set.kind == promql::VectorSetOp::Kind::kOr ? series + inputs[1]->rows / 2
                                                              : series / 2;
          },
          [&](const promql::Histogram&) { return Groups({.excludes = true}, series); },
          [](const promql::Absent&) { return 1.0; },
          [&](const auto& node) {
            if constexpr (requires { node.grouping; }) return Groups(node.grouping, series);
            return series;
          },
      },
      op.node->payload);
  return result;
}

}  // namespace qe
