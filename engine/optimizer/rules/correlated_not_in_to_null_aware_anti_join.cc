// Filter(x NOT IN Filter(q.k = l.k, q), l)
//   =>  NullAwareAntiJoin(candidates: l.k = q.k, membership: x = q.c, l, q)
//
// The keys select the rows that the subquery gave. They stay apart from the membership: a NULL key
// selects no row and so keeps x, while a NULL value among the candidates rejects it.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void CorrelatedNotInToNullAwareAntiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kIn, .negated = true, .correlated = true};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    const std::optional<Decorrelated> right = Decorrelate(conjunct, context);
    if (right &&
        context.Policy("only-subquery",
                       !conjunct.HasSiblingSubquery() && !conjunct.operand().has_subquery() &&
                           !right->plan->properties().subtree_has_subquery,
                       &conjunct.expr) &&
        OperandCannotFail(conjunct, context)) {
      context.Yield(conjunct.Joined({JoinKind::kNullAwareAnti, right->keys, conjunct.Membership()},
                                    right->plan));
    }
  }
}

}  // namespace

Rule CorrelatedNotInToNullAwareAntiJoinRule() {
  return {"CorrelatedNotInToNullAwareAntiJoinRule",
          {"only-keys", "subplan-cannot-fail", "operand-cannot-fail"},
          CorrelatedNotInToNullAwareAntiJoin};
}

}  // namespace qe
