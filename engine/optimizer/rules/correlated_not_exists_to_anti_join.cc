// Filter(NOT EXISTS Filter(q.k = l.k, q), l)  =>  AntiJoin(l.k = q.k, l, q)
//
// A left row's matches are the rows that the subquery gave for it. With a NULL key there are none,
// so both forms keep that row.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void CorrelatedNotExistsToAntiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kExists, .negated = true, .correlated = true};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    const std::optional<Decorrelated> right = Decorrelate(conjunct, context);
    if (right) {
      context.Yield(conjunct.Joined({JoinKind::kAnti, right->keys}, right->plan));
    }
  }
}

}  // namespace

Rule CorrelatedNotExistsToAntiJoinRule() {
  return {"CorrelatedNotExistsToAntiJoinRule",
          {"only-keys", "subplan-cannot-fail"},
          CorrelatedNotExistsToAntiJoin};
}

}  // namespace qe
