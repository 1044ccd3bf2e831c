#include "engine/plan/order.h"

#include <algorithm>

#include "engine/plan/properties.h"
#include "engine/plan/subplan.h"

namespace qe {
namespace {

// Whether no two rows of `op` agree in all of `exprs`.
bool CoversKey(const std::vector<ScalarExpr>& exprs, const Operator& op) {
  std::vector<ColumnId> columns;
  for (const ScalarExpr& expr : exprs) {
    if (const Column* column = expr.AsColumn()) columns.push_back(column->id());
  }
  return op.properties().HasKeyWithin(columns);
}

bool SortsByKey(const Operator& op) {
  const auto* sort = op.As<Sort>();
  if (sort == nullptr) return false;
  std::vector<ScalarExpr> exprs;
  exprs.reserve(sort->keys.size());
  for (const SortKey& key : sort->keys) exprs.push_back(key.expr);
  return CoversKey(exprs, op);
}

std::optional<Order> PinOf(const WindowCall& call, const Operator& window) {
  switch (call.frame) {
    case Frame::kWholePartition:
      return DependsOnOrder(call.aggregate, window) ? std::optional(Order::kPinnedBySum)
                                                    : std::nullopt;
    case Frame::kRange: return std::nullopt;
    case Frame::kRows: break;
  }
  std::vector<ScalarExpr> exprs = call.partition;
  for (const SortKey& key : call.order) exprs.push_back(key.expr);
  return CoversKey(exprs, *window.input()) ? std::nullopt : std::optional(Order::kPinnedByWindow);
}

// Why `op` observes the order of its input, if it does.
std::optional<Order> PinOf(const Operator& op, bool outermost) {
  if (const auto* aggregate = op.As<Aggregate>()) {
    const auto observes = [&](const AggregateCall& call) { return DependsOnOrder(call, op); };
    if (std::ranges::any_of(aggregate->calls, observes)) return Order::kPinnedBySum;
  }
  if (const auto* window = op.As<Window>()) {
    for (const WindowCall& call : window->calls) {
      if (const std::optional<Order> pin = PinOf(call, op)) return pin;
    }
  }
  if (op.As<Limit>() != nullptr && !outermost && !SortsByKey(*op.input())) {
    return Order::kPinnedByLimit;
  }
  return std::nullopt;
}

// `outermost`: nothing above `op` does more than rename or drop columns.
OperatorPtr Pin(const OperatorPtr& op, Order inherited, bool outermost) {
  const Order order = IsPinned(inherited) && !IsPinned(op->order()) ? inherited : op->order();
  const bool transparent = op->As<Explain>() != nullptr || OnlyPicksColumns(*op);
  const auto* join = op->As<Join>();
  Order below = PinOf(*op, outermost).value_or(order);
  OperatorPtr pinned = MapInputs(op, [&](const OperatorPtr& input) {
    OperatorPtr result = Pin(input, below, outermost && transparent);
    // The order of the right rows cannot show in a join that emits none of them.
    if (join != nullptr && IsLeftOnly(join->kind)) below = Order::kArbitrary;
    return result;
  });
  pinned = MapSubplans(pinned, [](const SubplanPtr& subplan) {
    return Pin(subplan->root, Order::kArbitrary, false);
  });
  if (order == op->order()) return pinned;
  return MakeOperator(pinned->payload(), pinned->inputs(), op->span(), order);
}

}  // namespace

OperatorPtr PinObservedOrder(const OperatorPtr& root) { return Pin(root, Order::kArbitrary, true); }

}  // namespace qe
