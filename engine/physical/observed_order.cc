#include "engine/physical/observed_order.h"

#include <algorithm>

#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

bool HasNoTies(const Sort& sort, const Operator& input) {
  std::vector<ColumnId> columns;
  for (const SortKey& key : sort.keys) {
    if (const Column* column = key.expr.AsColumn()) columns.push_back(column->id());
  }
  return input.properties().HasKeyWithin(columns);
}

// The order matters too if one of the call's expressions can fail, but not if only its total can.
bool ObservesOrder(const AggregateCall& call, const Operator& aggregate) {
  const AggregateFamily family = ContractOf(call.function).family;
  return family == AggregateFamily::kCollecting || family == AggregateFamily::kPositional ||
         (call.distinct && call.second) || OverflowDependsOnOrder(call, aggregate);
}

// Of several rows that would raise an error, the first does.
bool CanFailOnRow(const Operator& op) {
  if (op.As<Aggregate>() == nullptr) return CanFail(op);
  bool can_fail = false;
  ForEachExpr(op,
              [&](const ScalarExpr& expr) { can_fail = can_fail || FactsOf(expr, op).can_fail; });
  return can_fail;
}

bool ObservesInput(const PhysicalOperator& lowered, size_t side) {
  const Operator& op = *lowered.logical;
  if (CanFailOnRow(op)) return true;
  if (const auto* sort = op.As<Sort>())
    return lowered.keeps_order && !HasNoTies(*sort, *op.input());
  if (const auto* join = op.As<Join>())
    return lowered.keeps_order && (side == 0 || !IsLeftOnly(join->kind));
  if (const auto* aggregate = op.As<Aggregate>()) {
    const auto observes = [&](const AggregateCall& call) { return ObservesOrder(call, op); };
    return (lowered.keeps_order && !aggregate->keys.empty()) ||
           std::ranges::any_of(aggregate->calls, observes);
  }
  const bool passes_order_on = op.As<Filter>() != nullptr || op.As<Project>() != nullptr ||
                               op.As<Distinct>() != nullptr || op.As<SetOp>() != nullptr ||
                               (op.As<With>() != nullptr && side == 1);
  return lowered.keeps_order || !passes_order_on;
}

}  // namespace

void MarkUnobservedOrder(PhysicalOperator& root) {
  for (size_t side = 0; side < root.inputs.size(); ++side) {
    root.inputs[side].keeps_order = ObservesInput(root, side);
    MarkUnobservedOrder(root.inputs[side]);
  }
  for (PhysicalSubplan& subplan : root.subplans) MarkUnobservedOrder(subplan.root);
}

}  // namespace qe
