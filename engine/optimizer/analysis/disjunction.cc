#include "engine/optimizer/analysis/disjunction.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace qe {

Arms ArmsOf(const ScalarExpr& condition) {
  if (condition.payload() != expr::Payload(expr::kOr)) return {SplitConjuncts(condition)};
  Arms arms;
  for (const ScalarExpr& arg : condition.args())
    std::ranges::move(ArmsOf(arg), std::back_inserter(arms));
  return arms;
}

ScalarExpr MakeDisjunction(const Arms& arms, Span span) {
  std::vector<ScalarExpr> operands;
  operands.reserve(arms.size());
  for (const std::vector<ScalarExpr>& arm : arms)
    operands.push_back(MakeConnective(expr::kAnd, arm, span));
  return MakeConnective(expr::kOr, std::move(operands), span);
}

}  // namespace qe
