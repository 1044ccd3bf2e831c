// Filter(NOT EXISTS q, l)  =>  AntiJoin(l, q)
//
// Both look only at whether q has a row, so its NULLs do not matter.
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/decorrelation.h"

namespace qe {
namespace {

void NotExistsToAntiJoin(const OperatorPtr& op, RuleContext& context) {
  constexpr SubqueryPattern kPattern{
      .kind = SubqueryKind::kExists, .negated = true, .correlated = false};
  for (const SubqueryConjunct& conjunct : MatchSubqueries(*op, kPattern, context)) {
    if (RaisesFirst(conjunct, context)) {
      context.Yield(conjunct.Joined({JoinKind::kAnti}, conjunct.subplan.root));
    }
  }
}

}  // namespace

Rule NotExistsToAntiJoinRule() {
  return {"NotExistsToAntiJoinRule", {"raises-first"}, NotExistsToAntiJoin};
}

}  // namespace qe
