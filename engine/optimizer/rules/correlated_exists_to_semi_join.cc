// Filter(EXISTS Filter(q.k = l.k, q), l)  =>  SemiJoin(l.k = q.k, l, q)
//
// A left row's matches are the rows that the subquery gave for it.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void CorrelatedExistsToSemiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kExists, .negated = false, .correlated = true};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    const std::optional<Decorrelated> right = Decorrelate(conjunct, context);
    if (right) {
      context.Yield(conjunct.Joined({JoinKind::kSemi, right->keys}, right->plan));
    }
  }
}

}  // namespace

Rule CorrelatedExistsToSemiJoinRule() {
  return {"CorrelatedExistsToSemiJoinRule",
          {"only-keys", "subplan-cannot-fail"},
          CorrelatedExistsToSemiJoin};
}

}  // namespace qe
