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
  return op.As<Join>() == nullptr && FixesColumnOrder(*op.input());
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

Optimizer::Optimizer(const OperatorPtr& bound, OptimizerOptions options)
    : options_(std::move(options)),
      cost_model_(options_.cost_model == CostModelKind::kBasic ? MakeBasicCostModel()
                                                               : MakeStatsCostModel()),
      runner_(options_, *cost_model_),
      bound_(Prepared(bound)),
      rewritten_(RewriteToFixpoint(bound_, kRewrite, runner_)) {
  OperatorPtr normalized = RewriteRoot(rewritten_, kBeforePushdown, runner_);
  normalized = RewriteToFixpoint(normalized, kPushdown, runner_);
  normalized = RewriteRoot(normalized, kAfterPushdown, runner_);

  root_ = memo_.Ingest(bound_);
  memo_.AddEquivalent(root_, normalized, {"normalization", runner_.applications().size()});
  exploration_ = Explore(memo_, runner_, options_.exploration_budget);
  memo_.CheckInvariants();

  best_ = RewriteRoot(ExtractBest(memo_, root_, *cost_model_), kOnBest, runner_);
  Validate(*best_);
}

}  // namespace qe
