// 1 < 2  =>  TRUE,    FALSE OR p  =>  p,    DATE '2024-01-01' + 1  =>  DATE '2024-01-02'
//
// In any operator's expressions, and in its correlated subplans. An AND that comes to the top of a
// conjunct is not split into conjuncts: there a NULL would mask an error that it does not mask
// under AND.
#include <utility>

#include "engine/optimizer/rule.h"
#include "engine/plan/model/folding.h"

namespace qe {
namespace {

OperatorPtr FoldedTree(const OperatorPtr& op, RuleContext& context);

OperatorPtr Folded(const OperatorPtr& original, RuleContext& context) {
  // Until it is folded, a constant cast looks as if it could fail, and that bars unnesting.
  const OperatorPtr op = MapSubplans(original, [&](const SubplanPtr& subplan) {
    return subplan->is_correlated() ? FoldedTree(subplan->root, context) : subplan->root;
  });
  const auto may_drop = [&](const ScalarExpr& branch) {
    // An uncorrelated subquery runs first, so it raises even in TRUE OR (...).
    return context.Guard("keeps-subquery", !branch.has_subquery(), &branch);
  };
  Operator::Payload folded =
      MapExprs(op->payload(), [&](const ScalarExpr& expr) { return Fold(expr, may_drop); });
  return folded == op->payload() ? op : op->WithPayload(std::move(folded));
}

OperatorPtr FoldedTree(const OperatorPtr& op, RuleContext& context) {
  return Folded(MapInputs(op, [&](const OperatorPtr& input) { return FoldedTree(input, context); }),
                context);
}

void ConstantFold(const OperatorPtr& op, RuleContext& context) {
  if (OperatorPtr folded = Folded(op, context); folded != op) context.Yield(std::move(folded));
}

}  // namespace

Rule ConstantFoldRule() { return {"ConstantFoldRule", {"keeps-subquery"}, ConstantFold}; }

}  // namespace qe
