// Join([j, q(r)], l, r)  =>  Join([j], l, Filter(q, r)),  and the same on l
//
// A row that an ON conjunct rejects by itself matches nothing. In the list, that conjunct masks
// the others' errors on all of the row's pairs, so dropping the row early hides none.
#include <array>
#include <utility>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void JoinConjunctIntoInput(const OperatorPtr& op, RuleContext& context) {
  const auto* join = op->As<Join>();
  if (join == nullptr) return;
  Join kept{join->kind, {}, join->membership};
  std::array<std::vector<ScalarExpr>, 2> below;
  for (const ScalarExpr& conjunct : join->predicate.conjuncts) {
    const size_t side = op->input(0)->properties().Covers(conjunct) ? 0 : 1;
    const bool moves =
        ReadsColumns(conjunct) && op->input(side)->properties().Covers(conjunct) &&
        context.Guard("not-preserved", !EmitsUnmatched(join->kind, side), &conjunct) &&
        // Alone, 1 / r.x > 0 would raise on the rows whose pairs the others reject.
        context.Guard("conjunct-cannot-fail", !FactsOf(conjunct, *op).can_fail, &conjunct);
    (moves ? below[side] : kept.predicate.conjuncts).push_back(conjunct);
  }
  if (below[0].empty() && below[1].empty()) return;
  context.Yield(op->With(std::move(kept), {Filtered(op->input(0), std::move(below[0])),
                                           Filtered(op->input(1), std::move(below[1]))}));
}

}  // namespace

Rule JoinConjunctIntoInputRule() {
  return {"JoinConjunctIntoInputRule",
          {"not-preserved", "conjunct-cannot-fail"},
          JoinConjunctIntoInput};
}

}  // namespace qe
