// A pinned tree of inner joins  =>  Sort(by each relation's row number, the cheapest tree)
//
// Whatever its shape, a tree emits its rows in the order of its first relation, then its second,
// and so on. Sorting costs more than any order saves, unless the written one has a cross product.
#include <utility>

#include "engine/optimizer/join_region.h"
#include "engine/optimizer/rules/rules.h"

namespace qe {
namespace {

OperatorPtr Reorder(const OperatorPtr& op, RuleContext& context) {
  std::optional<JoinRegion> region = RegionAt(op, [](const Operator& part, bool is_top) {
    return IsPinned(part.order()) && (is_top || !CanFail(part));
  });
  const auto reorder = [&](const OperatorPtr& input) { return Reorder(input, context); };
  const auto avoids_cross_product = [&] {
    return region->joins_without_keys > 0 &&
           OrderRegion(*region, context.cost_model(), op->span()).joins_without_keys <
               region->joins_without_keys;
  };
  if (!region || !context.Policy("avoids-cross-product", avoids_cross_product(), op.get()))
    return MapInputs(op, reorder);

  Sort sort;
  for (OperatorPtr& relation : region->relations) {
    const Column number = context.names().columns.New("", "__row", kBigint);
    relation = op->With(Window{{MakeRankingCall(Ranking::kRowNumber, number, op->span())}},
                        {reorder(relation)});
    sort.keys.push_back({MakeColumnRef(number)});
  }
  const OperatorPtr joined = OrderRegion(*region, context.cost_model(), op->span()).plan;
  return WithOutputs(*region, *op, op->With(std::move(sort), {joined}));
}

void Apply(const OperatorPtr& root, RuleContext& context) {
  OperatorPtr reordered = Reorder(root, context);
  if (reordered != root) context.Yield(std::move(reordered));
}

}  // namespace

Rule PinnedJoinOrderRule() { return {"PinnedJoinOrderRule", {}, Apply}; }

}  // namespace qe
