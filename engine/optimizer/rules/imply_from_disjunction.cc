// [(p(l) AND q(r)) OR (s(l) AND t(r))]  =>  [the same, p OR s, q OR t],    over or in a join
//
// If the OR is TRUE then so is one arm, and with it that arm's part on each table. The new
// conjuncts reject nothing more, but pushdown can take each to its table.
#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/disjunction.h"
#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

// Adds what `disjunction` says of each table that is joined in `op`.
void AddImplied(const ScalarExpr& disjunction, const Operator& op,
                std::vector<ScalarExpr>& implied) {
  if (op.As<Join>() != nullptr || op.As<Filter>() != nullptr) {
    for (const OperatorPtr& input : op.inputs()) AddImplied(disjunction, *input, implied);
    return;
  }
  if (op.properties().Covers(disjunction)) return;
  Arms arms = ArmsOf(disjunction);
  for (std::vector<ScalarExpr>& arm : arms) {
    std::erase_if(arm, [&](const ScalarExpr& test) {
      return !ReadsColumns(test) || !op.properties().Covers(test) || test.has_subquery();
    });
    if (arm.empty()) return;
  }
  implied.push_back(MakeDisjunction(arms, disjunction.span()));
}

OperatorPtr WithImplied(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Join>() == nullptr && op->As<Filter>() == nullptr) return op;
  Predicate predicate{ConjunctsOf(*op)};
  for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
    if (conjunct.payload() != expr::Payload(expr::kOr)) continue;
    std::vector<ScalarExpr> implied;
    AddImplied(conjunct, *op, implied);
    // Where l.a = 1 is NULL, it would mask the error of (l.a = 1 AND 1 / r.x > 0) OR l.a = 2.
    if (!implied.empty() &&
        context.Guard("cannot-fail", !FactsOf(conjunct, *op).can_fail, &conjunct))
      std::ranges::move(implied, std::back_inserter(predicate.conjuncts));
  }
  if (predicate.conjuncts.size() == ConjunctsOf(*op).size()) return op;
  return WithConjuncts(*op, std::move(predicate.conjuncts));
}

void ImplyFromDisjunction(const OperatorPtr& root, RuleContext& context) {
  context.Yield(
      RewriteBottomUp(root, [&](const OperatorPtr& op) { return WithImplied(op, context); }));
}

}  // namespace

Rule ImplyFromDisjunctionRule() {
  return {"ImplyFromDisjunctionRule", {"cannot-fail"}, ImplyFromDisjunction};
}

}  // namespace qe
