#include "engine/optimizer/optimizer.h"

#include <utility>

#include "engine/optimizer/rewriter.h"
#include "engine/plan/order.h"
#include "engine/plan/validator.h"

namespace qe {
namespace {

bool FixesColumnOrder(const Operator& op) {
  if (op.As<Project>() != nullptr || op.As<Aggregate>() != nullptr || op.inputs().empty())
    return true;
  const auto* join = op.As<Join>();
  return (join == nullptr || IsLeftOnly(join->kind)) && FixesColumnOrder(*op.input());
}

// The binder always ends a query with a Project, and pins it; a hand-written plan may do neither.
OperatorPtr Prepared(const OperatorPtr& bound) {
  if (FixesColumnOrder(*bound)) return PinObservedOrder(bound);
  Project project;
  for (const Column& column : bound->columns())
    project.items.push_back(ProjectItem::PassThrough(column));
  return PinObservedOrder(bound->With(std::move(project), {bound}));
}

}  // namespace

Optimizer::Optimizer(const OperatorPtr& bound, OptimizerOptions options, Journal* journal)
    : options_(std::move(options)),
      cost_model_(options_.cost_model == CostModelKind::kBasic ? MakeBasicCostModel()
                                                               : MakeStatsCostModel()),
      journal_(journal != nullptr ? *journal : own_journal_),
      bound_(Prepared(bound)),
      search_(bound_, Runner()) {
  RuleRunner runner = Runner();
  best_ = RewriteRoot(search_.cheapest(), kOnBest, runner);
  Validate(*best_);
}

}  // namespace qe
