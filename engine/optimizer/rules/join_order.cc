// A tree of inner joins  =>  the cheapest tree over the same relations and conjuncts
//
// This is commute and associate many times over, for joins too large for exploration to get there.
#include <algorithm>
#include <utility>

#include "engine/optimizer/join_region.h"
#include "engine/optimizer/rules/rules.h"

namespace qe {
namespace {

constexpr size_t kJoinsSurelyExplored = 4;

class JoinOrderer {
 public:
  JoinOrderer(const Operator& root, RuleContext& context)
      : context_(context), is_small_(CountInnerJoins(root) <= kJoinsSurelyExplored) {}

  OperatorPtr Reorder(const OperatorPtr& op) const {
    const auto reorder = [&](const OperatorPtr& input) { return Reorder(input); };
    std::optional<JoinRegion> region = Region(op);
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
  bool MayMove(const Operator& op, bool is_top) const {
    const bool is_free =
        op.As<Join>() != nullptr ? op.order() == Order::kArbitrary : !IsPinned(op.order());
    // The rows come out in another order, and a SUM above might then overflow on the way.
    return context_.Guard("unpinned", is_free, &op) &&
           // ON 1 / b.x > c.y would meet pairs that an earlier join had removed, or miss some.
           context_.Guard("cannot-fail", is_top || !CanFail(op), &op);
  }

  std::optional<JoinRegion> Region(const OperatorPtr& top) const {
    return RegionAt(top, [&](const Operator& op, bool is_top) { return MayMove(op, is_top); });
  }

  OrderedRegion Ordered(const JoinRegion& region, const Operator& top) const {
    return OrderRegion(region, context_.cost_model(), top.span(),
                       top.As<Join>() != nullptr ? top.order() : OrderOver(top));
  }

  // (a CROSS JOIN b LEFT JOIN c) JOIN d  =>  (a CROSS JOIN b JOIN d) LEFT JOIN c, where d may
  // connect a and b. The same for a semi or anti join. Null if no relation is like that.
  OperatorPtr WithOuterJoinsLast(JoinRegion region, const Operator& top) const {
    for (OperatorPtr& relation : region.relations) {
      const std::vector<OperatorPtr> steps = StepsOverCrossProduct(relation, region);
      if (steps.empty()) continue;
      relation = steps.back()->input();
      std::vector<ScalarExpr> fallible = std::exchange(region.fallible, {});
      OperatorPtr plan = Reorder(Ordered(region, top).plan);
      for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        std::vector<OperatorPtr> inputs = {plan};
        if ((*step)->As<Join>() != nullptr) inputs.push_back(Reorder((*step)->input(1)));
        plan = (*step)->WithInputs(std::move(inputs));
      }
      return Filtered(plan, std::move(fallible));
    }
    return nullptr;
  }

  // The filters and one-sided joins from `relation` down to a cross product that no order avoids,
  // if the conjuncts of `region` read nothing that they add.
  std::vector<OperatorPtr> StepsOverCrossProduct(const OperatorPtr& relation,
                                                 const JoinRegion& region) const {
    std::vector<OperatorPtr> steps;
    OperatorPtr below = relation;
    for (; !IsJoin(*below, JoinKind::kInner); below = steps.back()->input()) {
      const bool is_step = below->As<Filter>() != nullptr ||
                           (below->As<Join>() != nullptr && !IsJoin(*below, JoinKind::kFull));
      if (!is_step) return {};
      steps.push_back(below);
    }
    // Filters right over the inner join are part of its region.
    while (!steps.empty() && steps.back()->As<Filter>() != nullptr) steps.pop_back();
    if (steps.empty()) return {};
    const std::optional<JoinRegion> inner = Region(steps.back()->input());
    if (!inner || Ordered(*inner, *below).joins_without_keys == 0) return {};

    const auto is_added = [&](const Column& column) {
      return relation->properties().Has(column) && !below->properties().Has(column);
    };
    const auto reads_added = [&](const ScalarExpr& test) { return AnyColumn(test, is_added); };
    const auto may_move = [&](const OperatorPtr& step) { return MayMove(*step, false); };
    if (std::ranges::any_of(region.conjuncts, reads_added) || !std::ranges::all_of(steps, may_move))
      return {};
    return steps;
  }

  RuleContext& context_;
  bool is_small_;
};

void Apply(const OperatorPtr& root, RuleContext& context) {
  OperatorPtr reordered = JoinOrderer(*root, context).Reorder(root);
  if (!SamePlan(*reordered, *root)) context.Yield(std::move(reordered));
}

}  // namespace

Rule JoinOrderRule() { return {"JoinOrderRule", {"unpinned", "cannot-fail"}, Apply}; }

}  // namespace qe
