#include "engine/plan/properties/order.h"

#include <algorithm>
#include <map>

#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"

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

// Whether the order of rows that agree in `exprs` and `order` is left to the input.
bool HasTies(std::vector<ScalarExpr> exprs, std::span<const SortKey> order, const Operator& input) {
  for (const SortKey& key : order) exprs.push_back(key.expr);
  return !CoversKey(exprs, input);
}

std::optional<Order> PinOf(const WindowCall& call, const Operator& window) {
  if (call.frame.unit == FrameUnit::kRows || ContractOf(call.aggregate.function).observes_order) {
    if (HasTies(call.partition, call.order, *window.input())) return Order::kPinnedByWindow;
  } else if (call.frame.is_whole() && call.accumulates() &&
             OverflowDependsOnOrder(call.aggregate, window)) {
    return Order::kPinnedBySum;
  }
  return std::nullopt;
}

std::optional<Order> PinOf(const AggregateCall& call, const Operator& aggregate) {
  if (OverflowDependsOnOrder(call, aggregate)) return Order::kPinnedBySum;
  if (!ContractOf(call.function).observes_order) return std::nullopt;
  std::vector<ScalarExpr> keys;
  std::ranges::transform(aggregate.As<Aggregate>()->keys, std::back_inserter(keys),
                         &ProjectItem::expr);
  return call.distinct || HasTies(keys, call.order, *aggregate.input())
             ? std::optional(Order::kPinnedByAggregate)
             : std::nullopt;
}

bool SortsByKey(const Operator& op) {
  return op.As<Sort>() != nullptr && !HasTies({}, op.As<Sort>()->keys, op);
}

// Whether a LIMIT over `op` may stop before an error in rows that a join has ordered. A join-free
// stream gets such rows from a shared or recursive query.
bool MayStopBeforeError(const Operator& op) {
  if (!op.properties().subtree_can_fail || !IsJoinFreeStream(op)) return false;
  bool reads_shared = false;
  ForEachOperator(op, [&](const Operator& part) { reads_shared |= part.As<Ref>() != nullptr; });
  return reads_shared;
}

// Why `op` observes the order of its input, if it does.
std::optional<Order> PinOf(const Operator& op, bool outermost) {
  if (const auto* aggregate = op.As<Aggregate>()) {
    for (const AggregateCall& call : aggregate->calls) {
      if (const std::optional<Order> pin = PinOf(call, op)) return pin;
    }
  }
  if (const auto* window = op.As<Window>()) {
    for (const WindowCall& call : window->calls) {
      if (const std::optional<Order> pin = PinOf(call, op)) return pin;
    }
  }
  if (op.As<Limit>() != nullptr &&
      (outermost ? MayStopBeforeError(*op.input()) : !SortsByKey(*op.input()))) {
    return Order::kPinnedByLimit;
  }
  return std::nullopt;
}

class Pinner {
 public:
  // `outermost`: nothing above `op` does more than rename or drop columns.
  OperatorPtr Pin(const OperatorPtr& op, Order inherited, bool outermost) {
    const Order order = IsPinned(inherited) && !IsPinned(op->order()) ? inherited : op->order();
    if (op->As<Ref>() != nullptr && IsPinned(order))
      pinned_names_.try_emplace(op->As<Ref>()->name, order);
    OperatorPtr pinned =
        MapSubplans(PinInputs(op, order, outermost), [&](const SubplanPtr& subplan) {
          return Pin(subplan->root,
                     subplan->kind == SubqueryKind::kRows ? order : Order::kArbitrary, false);
        });
    if (order == op->order()) return pinned;
    return MakeOperator(pinned->payload(), pinned->inputs(), op->span(), order);
  }

 private:
  OperatorPtr PinInputs(const OperatorPtr& op, Order order, bool outermost) {
    if (const auto* with = op->As<With>()) {
      OperatorPtr body = Pin(op->input(1), order, outermost);
      return op->WithInputs({Pin(op->input(0), PinOfName(with->name), false), std::move(body)});
    }
    const bool transparent = op->As<Explain>() != nullptr || OnlyPicksColumns(*op);
    const auto* join = op->As<Join>();
    Order below = PinOf(*op, outermost).value_or(order);
    const auto pin_input = [&](const OperatorPtr& input) {
      OperatorPtr result = Pin(input, below, outermost && transparent);
      // The order of the right rows cannot show in a join that emits none of them.
      if (join != nullptr && IsLeftOnly(join->kind)) below = Order::kArbitrary;
      return result;
    };
    OperatorPtr pinned = MapInputs(op, pin_input);
    const auto* recursive = op->As<Recursive>();
    if (recursive == nullptr || IsPinned(below)) return pinned;
    // A round may observe the order of the one before.
    below = PinOfName(recursive->name);
    return IsPinned(below) ? MapInputs(pinned, pin_input) : pinned;
  }

  Order PinOfName(const std::string& name) const {
    return pinned_names_.contains(name) ? pinned_names_.at(name) : Order::kArbitrary;
  }

  std::map<std::string, Order> pinned_names_;  // The CTEs that a pinned Ref reads.
};

}  // namespace

OperatorPtr PinObservedOrder(const OperatorPtr& root) {
  return Pinner().Pin(root, Order::kArbitrary, true);
}

}  // namespace qe
