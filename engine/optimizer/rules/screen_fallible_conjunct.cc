// Filter([p], Join(l, r))  =>  Filter([p, p OR fails(p)], Join(l, r))
//
// A conjunct that can fail must stay where it is. Its screen cannot fail, and rejects just the
// rows that p rejects, so pushdown may take it to the one input that it reads, or make it a
// join's key. The rows on which p fails pass the screen, and raise above if they get that far.
#include <algorithm>
#include <utility>

#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/joins/join_region.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

// Between just two tables, an equality that can fail is a join key as it stands.
bool GainsFromScreen(const ScalarExpr& conjunct, const Operator& filter) {
  const Operator& join = *filter.input();
  if (ReadsOneJoinedTable(conjunct, join)) return true;
  const auto is_join = [](const OperatorPtr& input) { return input->As<Join>() != nullptr; };
  return IsEquality(conjunct) &&
         (std::ranges::any_of(join.inputs(), is_join) || !SubplansOf(filter).empty());
}

OperatorPtr Screened(const OperatorPtr& op) {
  if (op->As<Filter>() == nullptr || op->input()->As<Join>() == nullptr) return op;
  std::vector<ScalarExpr> conjuncts = ConjunctsOf(*op);
  for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
    if (FactsOf(conjunct, *op).can_fail && ReadsColumns(conjunct) && !conjunct.has_subquery() &&
        GainsFromScreen(conjunct, *op)) {
      conjuncts.push_back(ScreenFor(conjunct));
    }
  }
  return conjuncts.size() == ConjunctsOf(*op).size()
             ? op
             : op->WithPayload(Filter{{std::move(conjuncts)}});
}

void ScreenFallibleConjunct(const OperatorPtr& root, RuleContext& context) {
  context.Yield(RewriteBottomUp(root, Screened));
}

}  // namespace

Rule ScreenFallibleConjunctRule() {
  return {"ScreenFallibleConjunctRule", {}, ScreenFallibleConjunct};
}

}  // namespace qe
