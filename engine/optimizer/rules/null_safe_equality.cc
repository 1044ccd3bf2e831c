// [a = b OR (a IS NULL AND b IS NULL)]  =>  [a IS NOT DISTINCT FROM b],    in a Filter or a Join
//
// They differ only where one is NULL and the other FALSE, and a conjunct drops the row for both.
// The second can be a join key.
#include <algorithm>

#include "engine/optimizer/analysis/disjunction.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

// Whether `test` is TRUE just where `operand` is NULL. A comparison may have widened its operand.
bool TestsForNull(const ScalarExpr& test, const ScalarExpr& operand) {
  if (test.payload() != expr::Payload(expr::IsNull{false})) return false;
  const auto* cast = operand.As<expr::Cast>();
  return test.arg(0) == operand ||
         (cast != nullptr && !cast->tries && test.arg(0) == operand.arg(0));
}

ScalarExpr WithNullSafeArms(const ScalarExpr& conjunct) {
  // Each arm is compared with every other.
  constexpr size_t kMostArms = 64;
  if (conjunct.payload() != expr::Payload(expr::kOr)) return conjunct;
  Arms arms = ArmsOf(conjunct);
  for (size_t i = 0; i < arms.size() && arms.size() <= kMostArms; ++i) {
    if (arms[i].size() != 1 || !IsEquality(arms[i][0])) continue;
    const ScalarExpr equality = arms[i][0];
    const auto both_null = std::ranges::find_if(arms, [&](const std::vector<ScalarExpr>& arm) {
      const auto tests = [&](size_t first) {
        return TestsForNull(arm[first], equality.arg(0)) &&
               TestsForNull(arm[1 - first], equality.arg(1));
      };
      return arm.size() == 2 && (tests(0) || tests(1));
    });
    if (both_null == arms.end()) continue;
    arms[i] = {MakeCondition(expr::IsDistinct{/*negated=*/true}, equality.args(), equality.span())};
    arms.erase(both_null);
    return MakeDisjunction(arms, conjunct.span());
  }
  return conjunct;
}

void NullSafeEquality(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr && op->As<Join>() == nullptr) return;
  std::vector<ScalarExpr> conjuncts = ConjunctsOf(*op);
  for (ScalarExpr& conjunct : conjuncts) conjunct = WithNullSafeArms(conjunct);
  if (conjuncts != ConjunctsOf(*op)) context.Yield(WithConjuncts(*op, std::move(conjuncts)));
}

}  // namespace

Rule NullSafeEqualityRule() { return {"NullSafeEqualityRule", {}, NullSafeEquality}; }

}  // namespace qe
