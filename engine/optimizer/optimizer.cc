#include "engine/optimizer/optimizer.h"

#include <utility>

#include "engine/optimizer/rewriter.h"
#include "engine/plan/properties/order.h"
#include "engine/plan/properties/validator.h"

namespace qe {
namespace {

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
      cost_model_(options_.cost_model == CostModelKind::kBasic ? MakeBasicCostModel()
                                                               : MakeStatsCostModel()),
      journal_(journal != nullptr ? *journal : own_journal_),
      bound_(Prepared(bound)),
      search_(bound_, Runner().For(*bound_, {})) {
  RuleRunner runner = Runner();
  best_ = RewriteRoot(search_.cheapest(), kOnBest, runner);
  Validate(*best_);
}

}  // namespace qe
