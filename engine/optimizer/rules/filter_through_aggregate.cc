// Filter(p(keys), Aggregate(keys, input))  =>  Aggregate(keys, Filter(p, input))
//
// A group's rows all have its keys, so p keeps all of them or none.
#include <algorithm>
#include <utility>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void PushThroughAggregate(const Operator& filter, const Operator& aggregate, RuleContext& context) {
  // Without keys there is one group even for no rows: HAVING 1 = 0 must remove it.
  if (!context.Guard("has-keys", !aggregate.As<Aggregate>()->keys.empty(), &aggregate)) return;
  // A group that HAVING rejects still raises if its SUM overflows.
  if (!context.Guard("aggregate-cannot-fail", !CanFail(aggregate), &aggregate)) return;

  std::vector<ScalarExpr> above;
  std::vector<ScalarExpr> below;
  for (const ScalarExpr& conjunct : ConjunctsOf(filter)) {
    // Of the Aggregate's outputs, only the keys that it passes on are also its input's.
    const bool moves =
        context.Guard("reads-only-keys", aggregate.input()->properties().Covers(conjunct),
                      &conjunct) &&
        // The group 0.0 holds rows with -0.0, which 1 / x tells apart.
        context.Guard("exact-keys", EqualMeansSame(conjunct), &conjunct) &&
        // Up here, COUNT(*) > 1 masks the error of 1 / k > 0.
        context.Guard("conjunct-cannot-fail", !FactsOf(conjunct, filter).can_fail, &conjunct);
    (moves ? below : above).push_back(conjunct);
  }
  if (below.empty()) return;
  context.Yield(Filtered(aggregate.WithInputs({Filtered(aggregate.input(), std::move(below))}),
                         std::move(above)));
}

void FilterThroughAggregate(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& aggregate : context.Match<Aggregate>(op->input()))
    PushThroughAggregate(*op, *aggregate, context);
}

}  // namespace

Rule FilterThroughAggregateRule() {
  return {"FilterThroughAggregateRule",
          {"has-keys", "aggregate-cannot-fail", "reads-only-keys", "exact-keys",
           "conjunct-cannot-fail"},
          FilterThroughAggregate};
}

}  // namespace qe
