// A tree of inner joins  =>  the cheapest tree over the same relations and conjuncts
//
// This is commute and associate many times over, for joins too large for exploration to get there.
#include <utility>

#include "engine/optimizer/join_region.h"
#include "engine/optimizer/rules/rules.h"

namespace qe {
namespace {

OperatorPtr Reorder(const OperatorPtr& op, RuleContext& context) {
  std::optional<JoinRegion> region = RegionAt(op, [&](const Operator& part, bool is_top) {
    const bool is_free =
        part.As<Join>() != nullptr ? part.order() == Order::kArbitrary : !IsPinned(part.order());
    // The rows come out in another order, and a SUM above might then overflow on the way.
    return context.Guard("unpinned", is_free, &part) &&
           // ON 1 / b.x > c.y would meet pairs that an earlier join had removed, or miss some.
           context.Guard("cannot-fail", is_top || !CanFail(part), &part);
  });
  const auto reorder = [&](const OperatorPtr& input) { return Reorder(input, context); };
  if (!region) return MapInputs(op, reorder);
  // Two relations have only the commuted order, which exploration finds. They may still gain a key.
  if (region->relations.size() == 2 &&
      OrderRegion(*region, context.cost_model(), op->span()).joins_without_keys >=
          region->joins_without_keys) {
    return MapInputs(op, reorder);
  }
  for (OperatorPtr& relation : region->relations) relation = reorder(relation);
  return WithOutputs(*region, *op, OrderRegion(*region, context.cost_model(), op->span()).plan);
}

void Apply(const OperatorPtr& root, RuleContext& context) {
  OperatorPtr reordered = Reorder(root, context);
  if (!SamePlan(*reordered, *root)) context.Yield(std::move(reordered));
}

}  // namespace

Rule JoinOrderRule() { return {"JoinOrderRule", {"unpinned", "cannot-fail"}, Apply}; }

}  // namespace qe
