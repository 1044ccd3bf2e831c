// Filter(p(l), LeftJoin(l, r))  =>  LeftJoin(Filter(p, l), r)
//
// Every row that a left row becomes, matched or extended, has that row's values, so p keeps all
// of them or none.
#include <utility>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void FilterBelowLeftJoin(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& join : context.Match<Join>(op->input())) {
    if (join->As<Join>()->kind != JoinKind::kLeft) continue;
    // Fewer pairs would reach ON 1 / l.x > r.y, and its error could go unseen.
    if (!context.Guard("join-cannot-fail", !CanFail(*join), join.get())) continue;
    std::vector<ScalarExpr> above;
    std::vector<ScalarExpr> below;
    for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
      const bool moves =
          context.Policy("reads-a-column", ReadsColumns(conjunct), &conjunct) &&
          context.Guard("reads-only-left", join->input(0)->properties().Covers(conjunct),
                        &conjunct) &&
          // Up here, a conjunct on r masks the error of 1 / l.x > 0.
          context.Guard("conjunct-cannot-fail", !FactsOf(conjunct, *op).can_fail, &conjunct);
      (moves ? below : above).push_back(conjunct);
    }
    if (below.empty()) continue;
    context.Yield(
        Filtered(join->WithInputs({Filtered(join->input(0), std::move(below)), join->input(1)}),
                 std::move(above)));
  }
}

}  // namespace

Rule FilterBelowLeftJoinRule() {
  return {"FilterBelowLeftJoinRule",
          {"join-cannot-fail", "reads-only-left", "conjunct-cannot-fail"},
          FilterBelowLeftJoin};
}

}  // namespace qe
