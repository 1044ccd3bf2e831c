#include "engine/optimizer/search.h"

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

}  // namespace

Search::Search(const OperatorPtr& bound, RuleRunner runner)
    : rewritten_(RewriteToFixpoint(bound, kRewrite, runner)) {
  normalized_ = RewriteRoot(rewritten_, kBeforePushdown, runner);
  normalized_ = RewriteToFixpoint(normalized_, kPushdown, runner);
  normalized_ = RewriteRoot(normalized_, kAfterPushdown, runner);
  const OperatorPtr seed = MapSubplansInTree(normalized_, [&](const SubplanPtr& subplan) {
    inner_.emplace_back(
        subplan,
        std::make_unique<Search>(subplan->root, runner.For(*subplan->root, subplan->correlation)));
    return inner_.back().second->cheapest();
  });

  root_ = memo_.Ingest(bound);
  memo_.AddEquivalent(root_, seed, {"normalization", runner.applications()});
  exploration_ = Explore(memo_, runner, runner.options().exploration_budget);
  memo_.CheckInvariants();
  cheapest_ = ExtractBest(memo_, root_, runner.cost_model());
}

Alternatives Search::AllAlternatives(AlternativeCaps caps) const {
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
