#include "engine/optimizer/optimizer.h"

#include <utility>

#include "engine/optimizer/rewriter.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/order.h"
#include "engine/plan/properties/validator.h"

namespace qe {
namespace {

// With one table and no subquery, the estimates decide nothing that is worth reading rows for.
Sampling SamplingFor(const Operator& bound) {
  bool has_choices = false;
  ForEachOperator(bound, [&](const Operator& op) {
    has_choices |= op.As<Join>() != nullptr || !SubplansOf(op).empty();
  });
  return has_choices ? Sampling::kOn : Sampling::kOff;
}

// The binder always ends a query with a Project, and pins it; a hand-written plan may do neither.
OperatorPtr Prepared(const OperatorPtr& bound) {
  if (LanguageOf(*bound) == Language::kPromql) return bound;
  return PinObservedOrder(MapBelowWiths(bound, [](const OperatorPtr& body) {
    return FixesColumnOrder(*body) ? body
                                   : body->With(Project{PassThrough(body->columns())}, {body});
  }));
}

}  // namespace

Optimizer::Optimizer(const OperatorPtr& bound, OptimizerOptions options, Journal* journal)
    : options_(std::move(options)),
      cost_model_(MakeCostModel(options_.cost_model, SamplingFor(*bound))),
      journal_(journal != nullptr ? *journal : own_journal_),
      bound_(Prepared(bound)),
      runner_({options_, *cost_model_, journal_, LanguageOf(*bound_)}),
      search_(bound_, runner_.For(*bound_, {})) {
  best_ = Finished(search_.cheapest());
}

OperatorPtr Optimizer::Finished(const OperatorPtr& alternative) {
  OperatorPtr finished = RewriteRoot(alternative, kOnBest, runner_);
  Validate(*finished);
  return finished;
}

}  // namespace qe
