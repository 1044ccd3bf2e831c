#include "engine/sql/binding/aggregate_names.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/functions/helper_names.h"

namespace qe::sql {
namespace {

using Fn = AggregateFunction;
using Form = AggregateForm;

// A function of the plan that is not here is called by its own name, with its own arguments.
constexpr auto kAggregateNames = std::to_array<AggregateName>({
    {"any_value", Fn::kFirstValue, Form::kAnyValue, 1, 1},
    {"approx_count_distinct", Fn::kCount, Form::kCountDistinct, 1, 1},
    {"approx_distinct", Fn::kCount, Form::kCountDistinct, 1, 1},
    {"approx_median", Fn::kPercentile, Form::kMedian, 1, 1},
    {"approx_percentile_cont", Fn::kPercentile, Form::kPercentile, 2, 3},
    {"approx_percentile_cont_with_weight", Fn::kWeightedPercentile, Form::kWeightedPercentile, 3,
     4},
    {"approx_quantile", Fn::kPercentileDisc, Form::kPercentile, 2, 2},
    {"arbitrary", Fn::kFirstValue, Form::kPlain, 1, 1},
    {"arg_max", Fn::kMax, Form::kArgExtreme, 2, 3},
    {"arg_max_null", Fn::kMax, Form::kArgExtremeWithNulls, 2, 2},
    {"arg_min", Fn::kMin, Form::kArgExtreme, 2, 3},
    {"arg_min_null", Fn::kMin, Form::kArgExtremeWithNulls, 2, 2},
    {"argmax", Fn::kMax, Form::kArgExtreme, 2, 3},
    {"argmin", Fn::kMin, Form::kArgExtreme, 2, 3},
    {"avg", Fn::kAvg, Form::kAverage, 1, 1},
    {"count", Fn::kCount, Form::kCount, 1, SIZE_MAX},
    {"count_if", Fn::kSum, Form::kCountIf, 1, 1},
    {"countif", Fn::kSum, Form::kCountIf, 1, 1},
    {"first", Fn::kFirstValue, Form::kPlain, 1, 1},
    {"geomean", Fn::kAvg, Form::kGeometricMean, 1, 1},
    {"geometric_mean", Fn::kAvg, Form::kGeometricMean, 1, 1},
    {"group_concat", Fn::kStringAgg, Form::kConcatenation, 1, 2},
    {"last", Fn::kLastValue, Form::kPlain, 1, 1},
    {"list", Fn::kList, Form::kPlain, 1, 1},
    {"listagg", Fn::kStringAgg, Form::kConcatenation, 1, 2},
    {"max", Fn::kMax, Form::kExtreme, 1, 2},
    {"max_by", Fn::kMax, Form::kArgExtreme, 2, 3},
    {"median", Fn::kPercentile, Form::kMedian, 1, 1},
    {"min", Fn::kMin, Form::kExtreme, 1, 2},
    {"min_by", Fn::kMin, Form::kArgExtreme, 2, 3},
    {"mode", Fn::kMode, Form::kMode, 1, 1},
    {"percentile_cont", Fn::kPercentile, Form::kPercentile, 2, 2},
    {"percentile_disc", Fn::kPercentileDisc, Form::kPercentile, 2, 2},
    {"quantile", Fn::kPercentileDisc, Form::kPercentile, 2, 2},
    {"quantile_disc", Fn::kPercentileDisc, Form::kPercentile, 2, 2},
    {"regr_count", Fn::kCount, Form::kCount, 2, 2},
    {"reservoir_quantile", Fn::kPercentileDisc, Form::kPercentile, 2, 3},
    {"sem", Fn::kStddevPop, Form::kStandardError, 1, 1},
    {"string_agg", Fn::kStringAgg, Form::kConcatenation, 1, 2},
    {"wavg", Fn::kSum, Form::kWeightedAverage, 2, 2},
    {"weighted_avg", Fn::kSum, Form::kWeightedAverage, 2, 2},
});
static_assert(std::ranges::is_sorted(kAggregateNames, {}, &AggregateName::name));

}  // namespace

std::optional<AggregateName> FindAggregate(std::string_view name) {
  const auto listed = std::ranges::lower_bound(kAggregateNames, name, {}, &AggregateName::name);
  if (listed != kAggregateNames.end() && listed->name == name) return *listed;
  const bool is_helper = name.starts_with(kHelperPrefix);
  const std::optional<Fn> function =
      AggregateNamed(name.substr(is_helper ? kHelperPrefix.size() : 0));
  if (!function || IsPublic(*function) == is_helper) return std::nullopt;
  const size_t arity = ContractOf(*function).second ? 2 : 1;
  return AggregateName{NameOf(*function), *function, Form::kPlain, arity, arity};
}

std::vector<std::string> AggregateNames() {
  std::vector<std::string> names;
  for (const AggregateContract& aggregate : AllAggregates()) {
    if (IsPublic(aggregate.function)) names.push_back(Lowercase(aggregate.name));
  }
  for (const AggregateName& listed : kAggregateNames) {
    if (!AggregateNamed(listed.name)) names.emplace_back(listed.name);
  }
  return names;
}

}  // namespace qe::sql
