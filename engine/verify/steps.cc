#include "engine/verify/steps.h"

#include <algorithm>

#include "engine/plan/promql/nodes.h"
#include "engine/storage/series.h"

namespace qe {

std::vector<Step> StepsOf(const OperatorPtr& bound, const Tables& tables) {
  const auto* range = promql::As<promql::Request>(*bound);
  if (range == nullptr || !range->is_range()) return {};
  const promql::TimeGrid grid = range->GridOver(*tables.series->schema());
  std::vector<Step> steps;
  for (size_t i = 0; i < grid.count; ++i) {
    promql::Request instant = *range;
    instant.times = {grid[i], grid[i], 0};
    steps.push_back(
        {grid[i], bound->WithPayload(promql::MakePayload({instant}, promql::ArgumentsOf(*bound)))});
  }
  return steps;
}

Outcome SamplesAt(const Outcome& outcome, int64_t time) {
  const auto* rows = std::get_if<Rows>(&outcome);
  if (rows == nullptr) return outcome;
  Rows samples;
  std::ranges::copy_if(*rows, std::back_inserter(samples),
                       [&](const Row& row) { return row[1] == Value::Integer(time); });
  return Surplus(std::move(samples), {});
}

bool MayFailOnlyAsRange(const Operator& bound) {
  int64_t longest_step = promql::As<promql::Request>(bound)->times->step;
  int64_t shortest_range = INT64_MAX;
  ForEachOperator(bound, [&](const Operator& op) {
    if (const auto* subquery = promql::As<promql::PromqlSubquery>(op)) {
      longest_step = std::max(longest_step, subquery->step);
      shortest_range = std::min(shortest_range, subquery->range);
    }
  });
  // A subquery's input runs even between two windows.
  return shortest_range < longest_step;
}

}  // namespace qe
