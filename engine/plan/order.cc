#include "engine/plan/order.h"

#include <algorithm>

#include "engine/plan/properties.h"

namespace qe {
namespace {

// `outermost`: nothing above `op` does more than rename or drop columns.
OperatorPtr Pin(const OperatorPtr& op, Order inherited, bool outermost) {
  const Order order = IsPinned(inherited) && !IsPinned(op->order()) ? inherited : op->order();
  Order below = order;
  if (const auto* aggregate = op->As<Aggregate>()) {
    const auto observes = [&](const AggregateCall& call) { return DependsOnOrder(call, *op); };
    if (std::ranges::any_of(aggregate->calls, observes)) below = Order::kPinnedBySum;
  }
  if (op->As<Limit>() != nullptr && !outermost) below = Order::kPinnedByLimit;

  const auto* project = op->As<Project>();
  const auto is_column = [](const ProjectItem& item) { return item.expr.AsColumn() != nullptr; };
  const bool transparent = op->As<Explain>() != nullptr ||
                           (project != nullptr && std::ranges::all_of(project->items, is_column));
  OperatorPtr pinned = MapInputs(
      op, [&](const OperatorPtr& input) { return Pin(input, below, outermost && transparent); });
  if (order == op->order()) return pinned;
  return MakeOperator(op->payload(), pinned->inputs(), op->span(), order);
}

}  // namespace

OperatorPtr PinObservedOrder(const OperatorPtr& root) { return Pin(root, Order::kArbitrary, true); }

}  // namespace qe
