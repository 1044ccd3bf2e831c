// Filter(EXISTS q, l)  =>  SemiJoin(l, q)
//
// With no predicate, every left row has a match exactly if q has a row.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void ExistsToSemiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kExists, .negated = false, .correlated = false};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    if (RaisesFirst(conjunct, context)) {
      context.Yield(conjunct.Joined({JoinKind::kSemi}, conjunct.subplan.root));
    }
  }
}

}  // namespace

Rule ExistsToSemiJoinRule() { return {"ExistsToSemiJoinRule", {"raises-first"}, ExistsToSemiJoin}; }

}  // namespace qe
