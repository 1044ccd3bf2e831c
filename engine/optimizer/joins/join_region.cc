#include "engine/optimizer/joins/join_region.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_set.h"

#include "engine/optimizer/analysis/join_search.h"
#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/joins/join_graph.h"
#include "engine/plan/model/references.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

// Which Projects a region takes in. Each level of computing ones could double an expression.
enum class Projects : uint8_t { kNone, kPicking, kComputing };

bool LacksKeys(const Operator& op) { return op.As<Join>() != nullptr && !CanHash(op); }

bool IsOuterJoinOverCrossProduct(const OperatorPtr& op) {
  if (op->As<Filter>() != nullptr) return IsOuterJoinOverCrossProduct(op->input());
  return IsOneSidedJoin(*op) && ReachesCrossProduct(op);
}

class Collector {
 public:
  explicit Collector(MayEnter may_enter) : may_enter_(may_enter) {}

  std::optional<JoinRegion> Run(const OperatorPtr& top, Projects projects) && {
    if (top->As<Project>() != nullptr || !Enters(*top, projects, true)) return std::nullopt;
    region_.computed = Enter(*top, projects, true);
    return std::move(region_);
  }

 private:
  // What the operators above `op`'s input allow there.
  static Projects Below(const Operator& op, Projects projects) {
    bool narrows = op.As<Project>() != nullptr && !OnlyPicksColumns(op);
    ForEachExpr(op, [&](const ScalarExpr& expr) { narrows |= HasCorrelatedSubquery(expr); });
    return narrows ? std::min(projects, Projects::kPicking) : projects;
  }

  bool Enters(const Operator& op, Projects projects, bool is_top) const {
    if (op.As<Project>() != nullptr) {
      const Projects needed = OnlyPicksColumns(op) ? Projects::kPicking : Projects::kComputing;
      if (projects < needed || !SubplansOf(op).empty()) return false;
      // The outer join may have to move, for the region to connect the tables below it.
      if (IsOuterJoinOverCrossProduct(op.input())) return may_enter_(op, is_top);
    } else if (op.As<Filter>() == nullptr) {
      return IsJoin(op, JoinKind::kInner) && may_enter_(op, is_top);
    }
    return Enters(*op.input(), Below(op, projects), false) && may_enter_(op, is_top);
  }

  // Returns the columns of `op` that no relation has.
  std::vector<ProjectItem> Enter(const Operator& op, Projects projects, bool is_top) {
    const Projects below = Below(op, projects);
    std::vector<ProjectItem> computed;
    for (const OperatorPtr& input : op.inputs()) {
      if (Enters(*input, below, false)) {
        std::ranges::move(Enter(*input, below, false), std::back_inserter(computed));
      } else {
        region_.relations.push_back(input);
      }
    }
    if (const auto* project = op.As<Project>()) {
      std::vector<ProjectItem> items = project->items;
      for (ProjectItem& item : items) item.expr = Inlined(item.expr, computed);
      std::erase_if(items, [](const ProjectItem& item) { return item.passes_through(); });
      return items;
    }
    if (LacksKeys(op)) ++region_.joins_without_keys;
    for (const ScalarExpr& conjunct : ConjunctsOf(op)) {
      const bool stays = is_top && FactsOf(conjunct, op).can_fail;
      (stays ? region_.fallible : region_.conjuncts)
          .push_back(computed.empty() ? conjunct : Inlined(conjunct, computed));
    }
    return computed;
  }

  MayEnter may_enter_;
  JoinRegion region_;
};

// A Project may have hidden the columns of a subplan that was unnested twice.
bool HasColumnTwice(const JoinRegion& region) {
  absl::flat_hash_set<ColumnId> seen;
  for (const OperatorPtr& relation : region.relations) {
    for (const Column& column : relation->columns()) {
      if (!seen.insert(column.id()).second) return true;
    }
  }
  return false;
}

// Whether some join could hash on it: its two sides read different relations.
bool CanBeKey(const ScalarExpr& conjunct, const JoinRegion& region) {
  const ScalarExpr* equality = EqualityIn(conjunct);
  if (equality == nullptr) return false;
  const std::vector<size_t> left = RelationsRead(equality->arg(0), region);
  const std::vector<size_t> right = RelationsRead(equality->arg(1), region);
  return !left.empty() && !right.empty() && std::ranges::find_first_of(left, right) == left.end();
}

// The same, or an OR with such a conjunct in each arm.
bool CanBeHashed(const ScalarExpr& conjunct, const JoinRegion& region) {
  const auto is_key = [&](const ScalarExpr& test) { return CanBeKey(test, region); };
  const Arms arms = HashableArmsOf(conjunct);
  return is_key(conjunct) || (!arms.empty() && std::ranges::all_of(arms, [&](const auto& arm) {
           return std::ranges::any_of(arm, is_key);
         }));
}

// `conjuncts` has those of each edge.
void FindClusters(const std::vector<std::vector<ScalarExpr>>& conjuncts, JoinGraph& graph) {
  std::map<ColumnId, size_t> edge_of_column;
  for (size_t edge = 0; edge < conjuncts.size(); ++edge) {
    graph.edges[edge].cluster = edge;
    for (const ScalarExpr& conjunct : conjuncts[edge]) {
      if (!IsEquality(conjunct)) continue;
      ForEachColumn(conjunct, [&](const Column& column) {
        const size_t joined =
            graph.edges[edge_of_column.try_emplace(column.id(), edge).first->second].cluster;
        for (JoinGraph::Edge& other : std::span(graph.edges).first(edge))
          other.cluster = other.cluster == joined ? edge : other.cluster;
      });
    }
  }
}

JoinGraph GraphOf(const JoinRegion& region, const CostModel& cost_model) {
  JoinGraph graph;
  Estimate all;
  for (const OperatorPtr& relation : region.relations) {
    const Estimate& estimate = cost_model.EstimateRoot(relation);
    graph.rows.push_back(estimate.rows);
    all = Estimate::OfPairs(all, estimate);
  }
  // The conjuncts on the same relations make one edge, as they may not be independent.
  std::vector<std::vector<ScalarExpr>> conjuncts;
  for (const ScalarExpr& conjunct : region.conjuncts) {
    std::vector<size_t> read = RelationsRead(conjunct, region);
    if (read.size() < 2) continue;
    const size_t edge =
        std::ranges::find(graph.edges, read, &JoinGraph::Edge::relations) - graph.edges.begin();
    if (edge == graph.edges.size()) {
      graph.edges.push_back({std::move(read)});
      conjuncts.emplace_back();
    }
    conjuncts[edge].push_back(conjunct);
    graph.edges[edge].is_equality |= CanBeHashed(conjunct, region);
  }
  for (size_t edge = 0; edge < conjuncts.size(); ++edge)
    graph.edges[edge].selectivity = cost_model.Selectivity(conjuncts[edge], all);
  FindClusters(conjuncts, graph);
  graph.joint_selectivity = [&cost_model, conjuncts = std::move(conjuncts),
                             all = std::move(all)](const std::vector<size_t>& edges) {
    std::vector<ScalarExpr> together;
    for (const size_t edge : edges)
      std::ranges::copy(conjuncts[edge], std::back_inserter(together));
    return cost_model.Selectivity(together, all);
  };
  return graph;
}

}  // namespace

std::optional<JoinRegion> RegionAt(const OperatorPtr& top, MayEnter may_enter) {
  std::optional<JoinRegion> region = Collector(may_enter).Run(top, Projects::kComputing);
  if (region && HasColumnTwice(*region)) region = Collector(may_enter).Run(top, Projects::kNone);
  if (!region || region->relations.size() < 2) return std::nullopt;
  for (const ScalarExpr& conjunct : region->fallible) {
    if (conjunct.has_subquery() || !CanBeKey(conjunct, *region)) continue;
    const ScalarExpr screen = ScreenFor(conjunct);
    if (std::ranges::count(region->conjuncts, screen) == 0) region->conjuncts.push_back(screen);
  }
  return region;
}

std::optional<JoinRegion> RegionBelow(const Operator& op, MayEnter may_enter) {
  return RegionAt(op.With(Filter{}, {op.input()}), may_enter);
}

std::vector<size_t> RelationsRead(const ScalarExpr& expr, const JoinRegion& region) {
  std::vector<size_t> read;
  for (size_t i = 0; i < region.relations.size(); ++i) {
    const Properties& relation = region.relations[i]->properties();
    if (AnyColumn(expr, [&](const Column& column) { return relation.Has(column); }))
      read.push_back(i);
  }
  return read;
}

OrderedRegion OrderRegion(const JoinRegion& region, const CostModel& cost_model, Span span,
                          Order order) {
  OrderedRegion ordered;
  std::vector<OperatorPtr> trees = region.relations;
  std::vector<ScalarExpr> open = region.conjuncts;
  for (const auto& [probe, build] : OrderJoins(GraphOf(region, cost_model))) {
    const Properties& left = trees[probe]->properties();
    const Properties& right = trees[build]->properties();
    const auto is_missing = [&](const Column& column) {
      return !left.Has(column) && !right.Has(column);
    };
    const auto placed = std::ranges::stable_partition(
        open, [&](const ScalarExpr& conjunct) { return AnyColumn(conjunct, is_missing); });
    trees.push_back(MakeOperator(Join{JoinKind::kInner, {{placed.begin(), placed.end()}}},
                                 {trees[probe], trees[build]}, span, order));
    open.erase(placed.begin(), placed.end());
    if (LacksKeys(*trees.back())) ++ordered.joins_without_keys;
  }
  ordered.plan = Filtered(trees.back(), region.fallible);
  return ordered;
}

OperatorPtr WithOutputs(const JoinRegion& region, const Operator& top, const OperatorPtr& plan) {
  if (region.computed.empty() && plan->columns().size() == top.columns().size() &&
      !FixesColumnOrder(top)) {
    return plan;
  }
  Project outputs{PassThrough(top.columns())};
  for (ProjectItem& item : outputs.items) item.expr = Inlined(item.expr, region.computed);
  return top.With(std::move(outputs), {plan});
}

size_t CountInnerJoins(const Operator& op) {
  size_t joins = IsJoin(op, JoinKind::kInner) ? 1 : 0;
  for (const OperatorPtr& input : op.inputs()) joins += CountInnerJoins(*input);
  return joins;
}

size_t CountCrossProducts(const Operator& op) {
  size_t joins = IsJoin(op, JoinKind::kInner) && LacksKeys(op) ? 1 : 0;
  for (const OperatorPtr& input : op.inputs()) joins += CountCrossProducts(*input);
  return joins;
}

bool IsOneSidedJoin(const Operator& op) {
  return op.As<Join>() != nullptr && !IsJoin(op, JoinKind::kInner) && !IsJoin(op, JoinKind::kFull);
}

bool ReachesCrossProduct(const OperatorPtr& op) {
  if (IsJoin(*op, JoinKind::kInner))
    return LacksKeys(*op) || std::ranges::any_of(op->inputs(), ReachesCrossProduct);
  return (op->As<Filter>() != nullptr || op->As<Project>() != nullptr || IsOneSidedJoin(*op)) &&
         ReachesCrossProduct(op->input());
}

bool ReadsOneJoinedTable(const ScalarExpr& expr, const Operator& op) {
  if (op.As<Join>() == nullptr) return true;
  return std::ranges::any_of(op.inputs(), [&](const OperatorPtr& input) {
    return input->properties().Covers(expr) && ReadsOneJoinedTable(expr, *input);
  });
}

ScalarExpr ScreenFor(const ScalarExpr& conjunct) {
  const ScalarExpr fails = MakeCondition(expr::Fails{}, {conjunct}, conjunct.span());
  return MakeCondition(expr::kOr, {conjunct, fails}, conjunct.span());
}

}  // namespace qe
