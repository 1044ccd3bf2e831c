// Filter([p], Join(l, r))  =>  Filter([p, p OR fails(p)], Join(l, r))
//
// A conjunct that can fail must stay where it is. Its screen cannot fail, and rejects just the
// rows that p rejects, so pushdown may take it to the one input that it reads. The rows on which
// p fails pass the screen, and raise above the join if they get that far.
#include <algorithm>
#include <utility>

#include "engine/optimizer/rules/rules.h"

namespace qe {
namespace {

bool ReadsOneJoinedTable(const ScalarExpr& conjunct, const Operator& op) {
  if (op.As<Join>() == nullptr) return true;
  return std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
    return input->properties().Covers(conjunct) && ReadsOneJoinedTable(conjunct, *input);
  });
}

OperatorPtr Screened(const OperatorPtr& original) {
  OperatorPtr op = MapInputs(original, Screened);
  if (op->As<Filter>() == nullptr || op->input()->As<Join>() == nullptr) return op;
  std::vector<ScalarExpr> conjuncts = ConjunctsOf(*op);
  for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
    if (FactsOf(conjunct, *op).can_fail && ReadsColumns(conjunct) && !conjunct.has_subquery() &&
        ReadsOneJoinedTable(conjunct, *op->input())) {
      const ScalarExpr fails = MakeCondition(expr::Fails{}, {conjunct}, conjunct.span());
      conjuncts.push_back(MakeCondition(expr::kOr, {conjunct, fails}, conjunct.span()));
    }
  }
  return conjuncts.size() == ConjunctsOf(*op).size()
             ? op
             : op->WithPayload(Filter{{std::move(conjuncts)}});
}

void Apply(const OperatorPtr& root, RuleContext& context) {
  if (OperatorPtr screened = Screened(root); screened != root) context.Yield(std::move(screened));
}

}  // namespace

Rule ScreenFallibleConjunctRule() { return {"ScreenFallibleConjunctRule", {}, Apply}; }

}  // namespace qe
