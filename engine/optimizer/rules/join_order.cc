// A tree of inner joins  =>  the cheapest tree over the same relations and conjuncts
//
// Any such tree keeps the combinations of rows on which every conjunct is TRUE. This is commute
// and associate many times over, for joins too large for exploration to get there.
#include <algorithm>
#include <map>
#include <utility>

#include "engine/optimizer/cost_model.h"
#include "engine/optimizer/join_graph.h"
#include "engine/optimizer/rules/rules.h"
#include "engine/plan/join_keys.h"

namespace qe {
namespace {

class JoinOrderer {
 public:
  explicit JoinOrderer(RuleContext& context) : context_(context) {}

  OperatorPtr Reorder(const OperatorPtr& op) {
    Region region;
    if (IsMovable(*op)) Collect(op, region);
    // Two relations have only the commuted order, which exploration finds.
    if (region.relations.size() < 3)
      return MapInputs(op, [&](const OperatorPtr& input) { return Reorder(input); });
    for (OperatorPtr& relation : region.relations) relation = Reorder(relation);

    std::vector<OperatorPtr> trees = region.relations;
    for (const auto& [probe, build] : OrderJoins(GraphOf(region))) {
      const std::vector<OperatorPtr> inputs = {trees[probe], trees[build]};
      const OperatorPtr pairs = op->With(Join{JoinKind::kInner}, inputs);
      const auto placed = std::ranges::stable_partition(
          region.conjuncts,
          [&](const ScalarExpr& conjunct) { return !pairs->properties().Covers(conjunct); });
      trees.push_back(op->With(Join{JoinKind::kInner, {{placed.begin(), placed.end()}}}, inputs));
      region.conjuncts.erase(placed.begin(), placed.end());
    }
    return trees.back();
  }

 private:
  struct Region {
    std::vector<OperatorPtr> relations;
    std::vector<ScalarExpr> conjuncts;
  };

  // An inner join, or a Filter over one, whose conjuncts may go anywhere.
  bool IsMovable(const Operator& op) const {
    const auto* join = op.As<Join>();
    const bool matches = join != nullptr ? join->kind == JoinKind::kInner
                                         : op.As<Filter>() != nullptr && IsMovable(*op.input());
    // The rows come out in another order, and a SUM above might then overflow on the way.
    return matches && context_.Guard("unpinned", !IsPinned(op.order()), &op) &&
           // ON 1 / b.x > c.y would meet pairs that an earlier join had removed, or miss some.
           context_.Guard("cannot-fail", !CanFail(op), &op);
  }

  void Collect(const OperatorPtr& op, Region& region) const {
    if (!IsMovable(*op)) return region.relations.push_back(op);
    for (const OperatorPtr& input : op->inputs()) Collect(input, region);
    region.conjuncts.insert(region.conjuncts.end(), ConjunctsOf(*op).begin(),
                            ConjunctsOf(*op).end());
  }

  JoinGraph GraphOf(const Region& region) const {
    JoinGraph graph;
    Estimate all;
    Estimates estimates;
    for (const OperatorPtr& relation : region.relations) {
      const Estimate& estimate = context_.cost_model().EstimateTree(*relation, estimates);
      graph.rows.push_back(estimate.rows);
      all = Estimate::OfPairs(all, estimate);
    }
    for (const ScalarExpr& conjunct : region.conjuncts) {
      JoinGraph::Edge edge{{},
                           context_.cost_model().Selectivity({&conjunct, 1}, all),
                           EqualityIn(conjunct) != nullptr};
      for (size_t i = 0; i < region.relations.size(); ++i) {
        const Properties& relation = region.relations[i]->properties();
        if (AnyColumn(conjunct, [&](const Column& column) { return relation.Has(column); })) {
          edge.relations.push_back(i);
        }
      }
      if (edge.relations.size() > 1) graph.edges.push_back(std::move(edge));
    }
    return graph;
  }

  RuleContext& context_;
};

void Apply(const OperatorPtr& root, RuleContext& context) {
  OperatorPtr reordered = JoinOrderer(context).Reorder(root);
  if (!SamePlan(*reordered, *root)) context.Yield(std::move(reordered));
}

}  // namespace

Rule JoinOrderRule() { return {"JoinOrderRule", {"unpinned", "cannot-fail"}, Apply}; }

}  // namespace qe
