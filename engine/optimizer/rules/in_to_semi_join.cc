// Filter(x IN q, l)  =>  SemiJoin(x = q.c, l, q)
//
// IN is TRUE exactly if some equality is. Where it is NULL, the Filter drops the row, and so does
// the join, for want of a match.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void InToSemiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kIn, .negated = false, .correlated = false};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    if (RaisesFirst(conjunct, context) && OperandCannotFail(conjunct, context)) {
      context.Yield(
          conjunct.Joined({JoinKind::kSemi, {{conjunct.Membership()}}}, conjunct.subplan.root));
    }
  }
}

}  // namespace

Rule InToSemiJoinRule() {
  return {"InToSemiJoinRule", {"raises-first", "operand-cannot-fail"}, InToSemiJoin};
}

}  // namespace qe
