// Op(1 / a.x, a CROSS JOIN b)  =>  Op(1 / a.x, SemiJoin(a, Limit(1, b))) CROSS JOIN b
//
// For a Project, a Filter, or the ON of any join but a FULL one. An operator that can fail holds
// back the equalities above it. If it reads only a, it raises just when a row of a does and b has
// any row, so it need not see the pairs, and those equalities can then reach the cross product.
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/catalog/observed_facts.h"
#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/joins/join_region.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/fresh_columns.h"
#include "engine/plan/model/references.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

// The factors of a region's product: sets of relations with nothing between them.
class Factors {
 public:
  Factors(const JoinRegion& region, const Operator& top)
      : region_(region), top_(top), factor_of_(region.relations.size()) {
    std::iota(factor_of_.begin(), factor_of_.end(), 0);
    for (const ScalarExpr& conjunct : region.conjuncts) Unite(RelationsRead(conjunct, region));
  }

  // A pinned product keeps its order only if each factor's relations are neighbours.
  void Unite(std::vector<size_t> relations) {
    if (relations.empty()) return;
    std::ranges::sort(relations);
    for (size_t i = relations.front(); i <= relations.back(); ++i) {
      if (!IsPinned(top_.order()) && std::ranges::count(relations, i) == 0) continue;
      const auto [lower, higher] = std::minmax({factor_of_[relations[0]], factor_of_[i]});
      std::ranges::replace(factor_of_, higher, lower);
    }
  }

  size_t FactorOf(size_t relation) const { return factor_of_[relation]; }

  // Each factor's rows. A conjunct that reads no relation goes to all of them.
  std::map<size_t, OperatorPtr> Plans() const {
    std::map<size_t, OperatorPtr> plans;
    for (size_t i = 0; i < factor_of_.size(); ++i)
      plans[factor_of_[i]] = Product(plans[factor_of_[i]], region_.relations[i]);
    for (auto& [factor, plan] : plans) plan = Filtered(plan, CoveredBy(*plan, region_.conjuncts));
    return plans;
  }

  // `left` is null for the first operand.
  OperatorPtr Product(const OperatorPtr& left, const OperatorPtr& right) const {
    if (left == nullptr) return right;
    return MakeOperator(Join{JoinKind::kInner}, {left, right}, top_.span(), OrderOver(top_));
  }

  static std::vector<ScalarExpr> CoveredBy(const Operator& op, std::vector<ScalarExpr> exprs) {
    std::erase_if(exprs, [&](const ScalarExpr& expr) { return !op.properties().Covers(expr); });
    return exprs;
  }

 private:
  const JoinRegion& region_;
  const Operator& top_;
  std::vector<size_t> factor_of_;
};

bool SurelyHasRows(const Operator& op) {
  if (const auto* scan = op.As<Scan>()) {
    return std::ranges::any_of(ObservedFactsOf(*scan->table), [](const ObservedFact& fact) {
      return fact.kind == ObservedFact::Kind::kRows && fact.range.min > 0;
    });
  }
  return op.As<Project>() != nullptr && SurelyHasRows(*op.input());
}

// `rows`, or none if `other` has none.
OperatorPtr IfAny(const OperatorPtr& rows, const OperatorPtr& other, RuleContext& context) {
  // With no row in b, the division would never have run.
  if (context.Guard("has-rows", SurelyHasRows(*other), other.get())) return rows;
  const Span span = rows->span();
  const OperatorPtr copy = CopyOf(other, context.names().columns);
  const OperatorPtr one = MakeOperator(Limit{1}, {MakeOperator(Project{}, {copy}, span)}, span);
  return MakeOperator(Join{JoinKind::kSemi}, {rows, one}, span, OrderOver(*rows));
}

bool Selects(const Operator& op) {
  return op.As<Filter>() != nullptr || IsJoin(op, JoinKind::kInner);
}

// What has to move with `op`, over the region's relations. An outer join's ON moves as a whole.
std::vector<ScalarExpr> WorkOf(const Operator& op, const JoinRegion& region) {
  if (Selects(op)) return region.fallible;
  std::vector<ScalarExpr> work;
  ForEachExpr(op, [&](const ScalarExpr& expr) {
    if (IsOneSidedJoin(op) || FactsOf(expr, op).can_fail)
      work.push_back(Inlined(expr, region.computed));
  });
  return work;
}

// Moves the work that reads the first factor with any. Later passes take the other factors'.
OperatorPtr Lowered(const OperatorPtr& op, const JoinRegion& region, RuleContext& context) {
  const std::vector<ScalarExpr> work = WorkOf(*op, region);
  Factors factors(region, *op);
  std::vector<size_t> read;
  for (const ScalarExpr& expr : work) {
    factors.Unite(RelationsRead(expr, region));
    std::ranges::copy(RelationsRead(expr, region), std::back_inserter(read));
  }
  // A left join's matches vary fastest, so in a pinned product its factor must be the last.
  if (read.empty() || (IsJoin(*op, JoinKind::kLeft) && IsPinned(op->order())))
    read.push_back(region.relations.size() - 1);
  if (IsOneSidedJoin(*op)) factors.Unite(read);
  std::map<size_t, OperatorPtr> plans = factors.Plans();
  if (!context.Policy("reads-one-factor", plans.size() > 1, op.get())) return op;

  const size_t target = factors.FactorOf(read[0]);
  OperatorPtr& rows = plans[target];
  const std::vector<ScalarExpr> lowered = Factors::CoveredBy(*rows, work);
  std::vector<ScalarExpr> staying = region.fallible;
  std::erase_if(staying, [&](const ScalarExpr& test) { return rows->properties().Covers(test); });
  for (const auto& [factor, plan] : plans) {
    if (factor == target) continue;
    if (!context.Policy("easy-to-copy", IsEasyToCopy(*plan), plan.get())) return op;
    // A conjunct that stays masked the others' errors on the rows that it rejects.
    std::vector<ScalarExpr> screens = Factors::CoveredBy(*plan, staying);
    std::ranges::transform(screens, screens.begin(), ScreenFor);
    rows = IfAny(rows, Filtered(plan, std::move(screens)), context);
  }

  Operator::Payload payload = MapExprs(
      op->payload(), [&](const ScalarExpr& expr) { return Inlined(expr, region.computed); });
  auto* project = std::get_if<Project>(&payload);
  if (project != nullptr) {
    Project below{PassThrough(rows->columns())};
    for (ProjectItem& item : project->items) {
      if (std::ranges::count(lowered, item.expr) > 0)
        below.items.push_back(std::exchange(item, ProjectItem::PassThrough(item.output)));
    }
    rows = op->With(std::move(below), {rows});
  } else {
    rows = Selects(*op) ? Filtered(rows, lowered) : op->With(payload, {rows, op->input(1)});
  }
  OperatorPtr product;
  for (const auto& [factor, plan] : plans) product = factors.Product(product, plan);
  if (project != nullptr) return op->With(std::move(payload), {product});
  return WithOutputs(region, *op, Filtered(product, std::move(staying)));
}

bool InputIsBelowEquality(const Operator& op, size_t /*side*/, bool is_below_equality) {
  return is_below_equality || ((op.As<Filter>() != nullptr || op.As<Join>() != nullptr) &&
                               std::ranges::any_of(ConjunctsOf(op), EqualityIn));
}

OperatorPtr WithFailingWorkLowered(const OperatorPtr& op, bool is_below_equality,
                                   RuleContext& context) {
  if (!is_below_equality || !ReachesCrossProduct(op) || !CanFail(*op)) return op;
  if (!context.Policy("no-subquery", SubplansOf(*op).empty(), op.get())) return op;
  const auto may_enter = [](const Operator& part, bool is_top) { return is_top || !CanFail(part); };
  const std::optional<JoinRegion> region =
      Selects(*op) ? RegionAt(op, may_enter) : RegionBelow(*op, may_enter);
  return region ? Lowered(op, *region, context) : op;
}

void FailBelowCrossProduct(const OperatorPtr& root, RuleContext& context) {
  context.Yield(
      RewriteBottomUp(root, false, InputIsBelowEquality, [&](const OperatorPtr& op, bool is_below) {
        return WithFailingWorkLowered(op, is_below, context);
      }));
}

}  // namespace

Rule FailBelowCrossProductRule() {
  return {"FailBelowCrossProductRule", {"has-rows"}, FailBelowCrossProduct};
}

}  // namespace qe
