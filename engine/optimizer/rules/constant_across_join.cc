// Join([l.a = r.b], l, r)  =>  Join([l.a = r.b], l, Filter(r.b = 5, r)),    if l.a is always 5
//
// A right row with any other value matches nothing. The same goes for the left input. Pushdown can
// then take the filter below a grouping, which would otherwise work on all the rows.
#include <algorithm>
#include <optional>

#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

// The literal that the column equals in every row of `op`, if a filter below says so.
std::optional<ScalarExpr> ConstantOf(const Column& column, const Operator& op) {
  const auto* aggregate = op.As<Aggregate>();
  if (aggregate != nullptr || op.As<Project>() != nullptr) {
    const std::vector<ProjectItem>& items =
        aggregate != nullptr ? aggregate->keys : op.As<Project>()->items;
    const auto item = std::ranges::find(items, column, &ProjectItem::output);
    if (item == items.end() || item->expr.AsColumn() == nullptr) return std::nullopt;
    return ConstantOf(*item->expr.AsColumn(), *op.input());
  }
  if (op.As<Filter>() != nullptr) {
    for (const ScalarExpr& conjunct : ConjunctsOf(op)) {
      for (const size_t side : {0, 1}) {
        if (IsEquality(conjunct) && conjunct.arg(side) == MakeColumnRef(column) &&
            conjunct.arg(1 - side).AsLiteral() != nullptr)
          return conjunct.arg(1 - side);
      }
    }
  } else if (op.As<Join>() == nullptr && op.As<Distinct>() == nullptr &&
             op.As<Window>() == nullptr) {
    return std::nullopt;
  }
  // An outer join may make it NULL, which equals nothing either.
  for (const OperatorPtr& input : op.inputs()) {
    if (input->properties().Has(column)) return ConstantOf(column, *input);
  }
  return std::nullopt;
}

bool HoldsRowsAtItsTop(const Operator& op) {
  if (op.As<Project>() != nullptr || op.As<Filter>() != nullptr)
    return HoldsRowsAtItsTop(*op.input());
  return op.As<Aggregate>() != nullptr || op.As<Distinct>() != nullptr ||
         op.As<Window>() != nullptr;
}

OperatorPtr WithConstantsAcross(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Join>() == nullptr) return op;
  std::vector<OperatorPtr> inputs = op->inputs();
  for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
    if (!IsEquality(conjunct) || conjunct.arg(0).AsColumn() == nullptr ||
        conjunct.arg(1).AsColumn() == nullptr)
      continue;
    for (const size_t operand : {0, 1}) {
      const Column& target = *conjunct.arg(operand).AsColumn();
      const Column& source = *conjunct.arg(1 - operand).AsColumn();
      const size_t side = op->input(0)->properties().Has(target) ? 0 : 1;
      if (!op->input(1 - side)->properties().Has(source)) continue;
      const std::optional<ScalarExpr> constant = ConstantOf(source, *op->input(1 - side));
      // Elsewhere the join's own keys filter the scan as well.
      if (!constant || ConstantOf(target, *inputs[side]) ||
          !context.Policy("spares-grouping", HoldsRowsAtItsTop(*inputs[side]), &conjunct))
        continue;
      // A LEFT JOIN keeps a left row that matches nothing.
      if (!context.Guard("not-preserved", !EmitsUnmatched(op->As<Join>()->kind, side), &conjunct))
        continue;
      inputs[side] = Filtered(
          inputs[side],
          {MakeCondition(conjunct.payload(), {conjunct.arg(operand), *constant}, conjunct.span())});
    }
  }
  return inputs == op->inputs() ? op : op->WithInputs(std::move(inputs));
}

void ConstantAcrossJoin(const OperatorPtr& root, RuleContext& context) {
  context.Yield(RewriteBottomUp(
      root, [&](const OperatorPtr& op) { return WithConstantsAcross(op, context); }));
}

}  // namespace

Rule ConstantAcrossJoinRule() {
  return {"ConstantAcrossJoinRule", {"not-preserved"}, ConstantAcrossJoin};
}

}  // namespace qe
