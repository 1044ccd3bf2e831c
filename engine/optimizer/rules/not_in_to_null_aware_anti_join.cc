// Filter(x NOT IN q, l)  =>  NullAwareAntiJoin(membership: x = q.c, l, q)
//
// NOT IN is TRUE exactly if every equality is FALSE, which is what this join tests. A plain anti
// join would not do: it keeps a row whose equalities are NULL.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void NotInToNullAwareAntiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kIn, .negated = true, .correlated = false};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    // These keep the subqueries in the order in which they run, and so which error is seen.
    if (context.Policy("only-subquery",
                       !conjunct.HasSiblingSubquery() && !conjunct.operand().has_subquery() &&
                           !op->input()->properties().subtree_has_subquery,
                       &conjunct.expr) &&
        RaisesFirst(conjunct, context) && OperandCannotFail(conjunct, context)) {
      context.Yield(conjunct.Joined({JoinKind::kNullAwareAnti, {}, conjunct.Membership()},
                                    conjunct.subplan.root));
    }
  }
}

}  // namespace

Rule NotInToNullAwareAntiJoinRule() {
  return {"NotInToNullAwareAntiJoinRule",
          {"raises-first", "operand-cannot-fail"},
          NotInToNullAwareAntiJoin};
}

}  // namespace qe
