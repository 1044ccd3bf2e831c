#include "engine/optimizer/joins/join_orderer.h"

#include <algorithm>
#include <utility>

namespace qe {
namespace {

constexpr size_t kJoinsSurelyExplored = 4;

class JoinOrderer {
 public:
  JoinOrderer(const Operator& root, const CostModel& cost_model, MayEnter may_move)
      : cost_model_(cost_model),
        may_move_(may_move),
        is_small_(CountInnerJoins(root) <= kJoinsSurelyExplored) {}

  OperatorPtr Reorder(const OperatorPtr& op) const {
    const auto reorder = [&](const OperatorPtr& input) { return Reorder(input); };
    std::optional<JoinRegion> region = RegionAt(op, may_move_);
    if (!region) return MapInputs(op, reorder);
    if (const OperatorPtr plan = WithOuterJoinsLast(*region, *op))
      return WithOutputs(*region, *op, plan);
    // Two relations have only the commuted order, which exploration finds in a small plan. They
    // may still gain a key.
    if (is_small_ && region->relations.size() == 2 &&
        Ordered(*region, *op).joins_without_keys >= region->joins_without_keys) {
      return MapInputs(op, reorder);
    }
    for (OperatorPtr& relation : region->relations) relation = Reorder(relation);
    return WithOutputs(*region, *op, Ordered(*region, *op).plan);
  }

 private:
  OrderedRegion Ordered(const JoinRegion& region, const Operator& top) const {
    return OrderRegion(region, cost_model_, top.span(),
                       top.As<Join>() != nullptr ? top.order() : OrderOver(top));
  }

  // (a CROSS JOIN b LEFT JOIN c) JOIN d  =>  (a CROSS JOIN b JOIN d) LEFT JOIN c, where d may
  // connect a and b. The same for a semi or anti join. Null if no relation is like that.
  OperatorPtr WithOuterJoinsLast(const JoinRegion& region, const Operator& top) const {
    for (size_t i = 0; i < region.relations.size(); ++i) {
      const std::vector<OperatorPtr> steps = StepsOverCrossProduct(region.relations[i]);
      if (steps.empty()) continue;
      JoinRegion early = region;
      early.relations[i] = steps.back()->input();
      const auto is_added = [&](const Column& column) {
        return region.relations[i]->properties().Has(column) &&
               !early.relations[i]->properties().Has(column);
      };
      std::vector<ScalarExpr> late = std::exchange(early.fallible, {});
      early.conjuncts.clear();
      for (const ScalarExpr& conjunct : region.conjuncts)
        (AnyColumn(conjunct, is_added) ? late : early.conjuncts).push_back(conjunct);
      const OrderedRegion ordered = Ordered(early, top);
      // A conjunct that has to wait for c may have been the only key of another relation.
      if (ordered.joins_without_keys > Ordered(region, top).joins_without_keys) continue;

      OperatorPtr plan = Reorder(ordered.plan);
      for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        plan = (*step)->As<Join>() != nullptr
                   ? (*step)->WithInputs({plan, Reorder((*step)->input(1))})
                   : (*step)->WithInputs({plan});
      }
      return Filtered(plan, std::move(late));
    }
    return nullptr;
  }

  // The filters and one-sided joins from `relation` down to a cross product that no order avoids.
  std::vector<OperatorPtr> StepsOverCrossProduct(const OperatorPtr& relation) const {
    std::vector<OperatorPtr> steps;
    for (OperatorPtr op = relation; op->As<Filter>() != nullptr || IsOneSidedJoin(*op);
         op = steps.back()->input()) {
      steps.push_back(op);
    }
    // Filters right over the inner join are part of its region.
    while (!steps.empty() && steps.back()->As<Filter>() != nullptr) steps.pop_back();
    if (steps.empty()) return {};
    if (!ReachesCrossProduct(steps.back())) return {};
    const std::optional<JoinRegion> inner = RegionBelow(*steps.back(), may_move_);
    if (inner && Ordered(*inner, *relation).joins_without_keys == 0 &&
        std::ranges::none_of(inner->relations, ReachesCrossProduct)) {
      return {};
    }
    const auto may_move = [&](const OperatorPtr& step) { return may_move_(*step, false); };
    return std::ranges::all_of(steps, may_move) ? steps : std::vector<OperatorPtr>();
  }

  const CostModel& cost_model_;
  MayEnter may_move_;
  bool is_small_;
};

}  // namespace

OperatorPtr OrderAllJoins(const OperatorPtr& root, const CostModel& cost_model, MayEnter may_move) {
  return JoinOrderer(*root, cost_model, may_move).Reorder(root);
}

size_t FewestCrossProducts(const OperatorPtr& plan, const CostModel& cost_model) {
  const auto may_move = [](const Operator& op, bool is_top) { return is_top || !CanFail(op); };
  return CountCrossProducts(*OrderAllJoins(plan, cost_model, may_move));
}

}  // namespace qe
