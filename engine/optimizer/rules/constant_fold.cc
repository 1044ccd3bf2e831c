// 1 < 2  =>  TRUE,    FALSE OR p  =>  p,    DATE '2024-01-01' + 1  =>  DATE '2024-01-02'
//
// In any operator's expressions. An AND that comes to the top of a conjunct is not split into
// conjuncts: there a NULL would mask an error that it does not mask under AND.
#include <utility>

#include "engine/optimizer/rules/rules.h"
#include "engine/plan/folding.h"

namespace qe {
namespace {

void Apply(const OperatorPtr& op, RuleContext& context) {
  const auto may_drop = [&](const ScalarExpr& branch) {
    // An uncorrelated subquery runs first, so it raises even in TRUE OR (...).
    return context.Guard("keeps-subquery", !branch.has_subquery(), &branch);
  };
  Operator::Payload folded =
      MapExprs(op->payload(), [&](const ScalarExpr& expr) { return Fold(expr, may_drop); });
  if (folded != op->payload()) context.Yield(op->WithPayload(std::move(folded)));
}

}  // namespace

Rule ConstantFoldRule() { return {"ConstantFoldRule", {"keeps-subquery"}, Apply}; }

}  // namespace qe
