#include "engine/optimizer/memo/search.h"

#include <algorithm>

#include "engine/optimizer/joins/join_region.h"
#include "engine/optimizer/rewriter.h"

namespace qe {
namespace {

OperatorPtr MapSubplansInTree(const OperatorPtr& op,
                              absl::FunctionRef<OperatorPtr(const SubplanPtr&)> rewrite) {
  const auto map_input = [&](const OperatorPtr& input) {
    return MapSubplansInTree(input, rewrite);
  };
  return MapSubplans(MapInputs(op, map_input), rewrite);
}

OperatorPtr Normalized(OperatorPtr plan, RuleRunner& runner) {
  plan = RewriteToFixpoint(RewriteRoot(plan, kBeforePushdown, runner), kPushdown, runner);
  const auto run = [&](Host host) {
    const OperatorPtr next = RewriteRoot(plan, host, runner);
    if (next == plan) return false;
    plan = RewriteToFixpoint(next, kPushdown, runner);
    return true;
  };
  run(kAfterPushdown);
  while (run(kUnnesting)) {
  }
  run(kSharing);
  return RewriteRoot(plan, kOrdering, runner);
}

// The budget shrinks with the number of joins: each step of exploration costs more, and a few steps
// are less likely to beat the normalized plan.
size_t BudgetFor(const Operator& plan, const OptimizerOptions& options) {
  constexpr size_t kJoinsAtFullBudget = 4;
  constexpr size_t kSmallestBudget = 50;
  const size_t joins = CountInnerJoins(plan);
  const size_t full = options.exploration_budget;
  if (joins <= kJoinsAtFullBudget || full <= kSmallestBudget) return full;
  const double ratio = static_cast<double>(kJoinsAtFullBudget) / static_cast<double>(joins);
  const double fourth = ratio * ratio * ratio * ratio;
  return std::max(static_cast<size_t>(static_cast<double>(full) * fourth * fourth),
                  kSmallestBudget);
}

}  // namespace

Search::Search(const OperatorPtr& bound, RuleRunner runner)
    : rewritten_(RewriteToFixpoint(bound, kRewrite, runner)),
      normalized_(Normalized(rewritten_, runner)) {
  const OperatorPtr seed = MapSubplansInTree(normalized_, [&](const SubplanPtr& subplan) {
    inner_.emplace_back(
        subplan,
        std::make_unique<Search>(subplan->root, runner.For(*subplan->root, subplan->correlation)));
    return inner_.back().second->cheapest();
  });

  root_ = memo_.Ingest(bound);
  memo_.AddEquivalent(root_, seed, {"normalization", runner.applications()});
  exploration_ = Explore(memo_, runner, BudgetFor(*normalized_, runner.options()));
  cheapest_ = ExtractBest(memo_, root_, runner.cost_model());
}

Alternatives Search::AllAlternatives(AlternativeCaps caps) const {
  memo_.CheckInvariants();
  Alternatives all = ExtractAlternatives(memo_, root_, caps);
  for (const auto& [subplan, search] : inner_) {
    const Alternatives inside = search->AllAlternatives(caps);
    all.hit_group_cap |= !inside.complete();
    for (const OperatorPtr& choice : inside.plans) {
      if (SamePlan(*choice, *subplan->root) || SamePlan(*choice, *search->cheapest())) continue;
      if (all.plans.size() >= caps.total) {
        all.hit_total_cap = true;
        return all;
      }
      all.plans.push_back(
          MapSubplansInTree(normalized_, [&, &chosen = subplan](const SubplanPtr& other) {
            return other == chosen ? choice : other->root;
          }));
    }
  }
  return all;
}

}  // namespace qe
