#include "engine/interpreter/aggregate.h"

#include <algorithm>
#include <set>

#include "engine/base/watch.h"
#include "engine/interpreter/ordering.h"

namespace qe::oracle {

std::optional<Contribution> ContributionOf(const AggregateCall& call, const InputRows& input) {
  if (call.filter && !Evaluate(*call.filter, input).is_true()) return std::nullopt;
  return Contribution{
      {Evaluate(call.argument, input), call.second ? Evaluate(*call.second, input) : Value()},
      EvaluateEach(call.order, &SortKey::expr, input)};
}

Value Aggregated(const AggregateCall& call, std::vector<Contribution> contributions,
                 bool checks_each_step) {
  Checkpoint();
  std::vector<Contribution> counted;
  std::set<Row, RowLess> seen;
  for (Contribution& contribution : contributions) {
    Value& argument = contribution.input.argument;
    if (call.distinct) argument = argument.Canonical();
    if (!call.distinct || seen.insert({argument}).second)
      counted.push_back(std::move(contribution));
  }
  std::ranges::stable_sort(counted, [&](const Contribution& a, const Contribution& b) {
    return SortsBefore(call.order, a.order, b.order);
  });
  std::vector<AggregateInput> inputs(counted.size());
  std::ranges::transform(counted, inputs.begin(), &Contribution::input);
  return AggregateOf({call.function, call.argument.type(), call.span, checks_each_step},
                     std::move(inputs));
}

}  // namespace qe::oracle
