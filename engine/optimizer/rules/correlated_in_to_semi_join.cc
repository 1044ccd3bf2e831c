// Filter(x IN Filter(q.k = l.k, q), l)  =>  SemiJoin([l.k = q.k, x = q.c], l, q)
//
// The keys select the rows that the subquery gave, and IN is TRUE exactly if x equals one of them.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void CorrelatedInToSemiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kIn, .negated = false, .correlated = true};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    std::optional<Decorrelated> right = Decorrelate(conjunct, context);
    if (right && OperandCannotFail(conjunct, context)) {
      right->keys.conjuncts.push_back(conjunct.Membership());
      context.Yield(conjunct.Joined({JoinKind::kSemi, right->keys}, right->plan));
    }
  }
}

}  // namespace

Rule CorrelatedInToSemiJoinRule() {
  return {"CorrelatedInToSemiJoinRule",
          {"only-keys", "subplan-cannot-fail", "operand-cannot-fail"},
          CorrelatedInToSemiJoin};
}

}  // namespace qe
