// Fixed selectivities over row counts: simple enough to work out by hand.
#include <algorithm>

#include "engine/optimizer/cost/cost_model.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

class BasicCostModel : public CostModel {
  double LeafSelectivity(const ScalarExpr& condition, const Estimate&) const override {
    const auto is_integer = [](const ScalarExpr& expr) {
      return expr.type() == kBigint && expr.AsLiteral() != nullptr && !expr.AsLiteral()->is_null();
    };
    const auto* compare = condition.As<expr::Compare>();
    if (compare == nullptr || !std::ranges::all_of(condition.args(), is_integer)) {
      return FixedSelectivity(condition);
    }
    const int order = CompareValues(*condition.arg(0).AsLiteral(), *condition.arg(1).AsLiteral());
    return Holds(compare->op, order) ? 1 : 0;
  }

  ColumnEstimate ScanColumn(const TableStatistics& table, size_t) const override {
    return {.distinct = static_cast<double>(table.rows)};
  }

  // With a key, the first equality of a column from each side: |L| * |R| / max(distinct counts)
  // rows for |L| + |R| work. Without one, |L| * |R| of both.
  JoinEstimate EstimateJoin(const Operator& join, const Estimate& left, const Estimate& right,
                            const Estimate& pairs) const override {
    std::vector<ScalarExpr> residual = join.As<Join>()->predicate.conjuncts;
    const auto key = std::ranges::find_if(residual, [&](const ScalarExpr& conjunct) {
      const auto spans = [&](size_t i) {
        return left.Find(conjunct.arg(i)) != nullptr && right.Find(conjunct.arg(1 - i)) != nullptr;
      };
      return (IsEquality(conjunct) || IsNullSafeEquality(conjunct)) && (spans(0) || spans(1));
    });
    JoinEstimate estimate{pairs.rows, pairs.rows};
    if (key != residual.end()) {
      const double distinct =
          std::max(pairs.Find(key->arg(0))->distinct, pairs.Find(key->arg(1))->distinct);
      estimate = {distinct > 0 ? pairs.rows / distinct : 0, left.rows + right.rows};
      residual.erase(key);
    }
    estimate.rows *= Selectivity(residual, pairs);
    const JoinKind kind = join.As<Join>()->kind;
    if (kind == JoinKind::kNullAwareAnti) {
      estimate.work = NullAwareKeys(join) ? left.rows + right.rows : pairs.rows;
    } else if (IsLeftOnly(kind) && join.As<Join>()->predicate.conjuncts.empty()) {
      estimate.work = left.rows + right.rows;  // It only asks whether the right has a row.
    }
    return estimate;
  }

  // A Project is free: it never decides between join orders.
  double RowWork(const Operator& op) const override { return op.As<Filter>() != nullptr ? 1 : 0; }

  bool ClampsDistinct() const override { return true; }

  double SubplanWork(const Subplan& subplan, const Estimate& estimate, double rows) const override {
    return estimate.cost * (subplan.is_correlated() ? rows : 1);
  }
};

}  // namespace

std::unique_ptr<CostModel> MakeBasicCostModel() { return std::make_unique<BasicCostModel>(); }

}  // namespace qe
