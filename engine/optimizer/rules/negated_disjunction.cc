// [NOT (a < b OR c < d)]  =>  [a >= b, c >= d],    in a Filter or a Join
//
// People write "these periods overlap" as "neither ends before the other begins". As comparisons of
// their own, the parts can be pushed down, and a join can search by them.
#include <algorithm>
#include <vector>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void NegatedDisjunction(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr && op->As<Join>() == nullptr) return;
  const auto is_plain = [&](const ScalarExpr& arm) {
    return arm.As<expr::Compare>() != nullptr && !arm.has_subquery() && !FactsOf(arm, *op).can_fail;
  };
  std::vector<ScalarExpr> conjuncts;
  for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
    if (conjunct.As<expr::Not>() == nullptr ||
        conjunct.arg(0).payload() != expr::Payload(expr::kOr) ||
        !context.Policy("plain-comparisons", std::ranges::all_of(conjunct.arg(0).args(), is_plain),
                        &conjunct)) {
      conjuncts.push_back(conjunct);
      continue;
    }
    for (const ScalarExpr& arm : conjunct.arg(0).args()) {
      conjuncts.push_back(MakeCondition(expr::Compare{Negated(arm.As<expr::Compare>()->op)},
                                        arm.args(), arm.span()));
    }
  }
  if (conjuncts != ConjunctsOf(*op)) context.Yield(WithConjuncts(*op, std::move(conjuncts)));
}

}  // namespace

Rule NegatedDisjunctionRule() { return {"NegatedDisjunctionRule", {}, NegatedDisjunction}; }

}  // namespace qe
