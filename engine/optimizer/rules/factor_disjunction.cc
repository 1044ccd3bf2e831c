// [(a AND p) OR (a AND q)]  =>  [a, p OR q],    in a Filter or a Join
//
// AND distributes over OR in three-valued logic too. The factor can then move, or be a join key.
#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/disjunction.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

bool SameTest(const ScalarExpr& a, const ScalarExpr& b) {
  return a == b || (IsEquality(a) && IsEquality(b) && a.arg(0) == b.arg(1) && a.arg(1) == b.arg(0));
}

// The conjuncts that `conjunct` comes apart into: itself, if it has no common factor.
std::vector<ScalarExpr> Factored(const ScalarExpr& conjunct, const Operator& op,
                                 RuleContext& context) {
  if (conjunct.payload() != expr::Payload(expr::kOr) || ScreenedBy(conjunct) != nullptr)
    return {conjunct};
  Arms arms = ArmsOf(conjunct);
  std::vector<ScalarExpr> factors;
  for (const ScalarExpr& factor : std::vector(arms[0])) {
    const auto is_factor = [&](const ScalarExpr& test) { return SameTest(test, factor); };
    const auto has_factor = [&](const auto& arm) { return std::ranges::any_of(arm, is_factor); };
    if (!std::ranges::all_of(arms, has_factor)) continue;
    const Facts facts = FactsOf(factor, op);
    // As a conjunct, a NULL factor masks the error of 1 / x > 0. Under AND it does not.
    const bool masks_the_same =
        !FactsOf(conjunct, op).can_fail || (facts.not_null && !facts.can_fail);
    if (!context.Guard("cannot-fail", masks_the_same, &conjunct)) continue;
    factors.push_back(factor);
    for (std::vector<ScalarExpr>& arm : arms) std::erase_if(arm, is_factor);
  }
  if (factors.empty()) return {conjunct};
  factors.push_back(MakeDisjunction(arms, conjunct.span()));
  return factors;
}

void FactorDisjunction(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr && op->As<Join>() == nullptr) return;
  Predicate factored;
  for (const ScalarExpr& conjunct : ConjunctsOf(*op))
    std::ranges::move(Factored(conjunct, *op, context), std::back_inserter(factored.conjuncts));
  if (factored.conjuncts.size() == ConjunctsOf(*op).size()) return;
  context.Yield(WithConjuncts(*op, std::move(factored.conjuncts)));
}

}  // namespace

Rule FactorDisjunctionRule() {
  return {"FactorDisjunctionRule", {"cannot-fail"}, FactorDisjunction};
}

}  // namespace qe
