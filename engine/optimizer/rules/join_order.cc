// A tree of inner joins  =>  the cheapest tree over the same relations and conjuncts
//
// This is commute and associate many times over, for joins too large for exploration to get there.
#include <utility>

#include "engine/optimizer/joins/join_orderer.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void JoinOrder(const OperatorPtr& root, RuleContext& context) {
  const auto may_move = [&](const Operator& op, bool is_top) {
    const bool is_free =
        op.As<Join>() != nullptr ? op.order() == Order::kArbitrary : !IsPinned(op.order());
    // The rows come out in another order, and a SUM above might then overflow on the way.
    return context.Guard("unpinned", is_free, &op) &&
           // ON 1 / b.x > c.y would meet pairs that an earlier join had removed, or miss some.
           context.Guard("cannot-fail", is_top || !CanFail(op), &op);
  };
  OperatorPtr reordered = OrderAllJoins(root, context.cost_model(), may_move);
  if (!SamePlan(*reordered, *root)) context.Yield(std::move(reordered));
}

}  // namespace

Rule JoinOrderRule() { return {"JoinOrderRule", {"unpinned", "cannot-fail"}, JoinOrder}; }

}  // namespace qe
