// Selectivities from samples. What those cannot tell comes from column statistics, taking values as
// uniform and columns as independent.
#include <algorithm>
#include <optional>
#include <tuple>

#include "engine/optimizer/analysis/join_search.h"
#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/cost/sampled_estimates.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

// Work is measured in units of scanning one row.
constexpr double kWorkPerNode = 0.25;
constexpr double kWorkPerBuildRow = 4;
constexpr double kWorkPerKey = 0.5;  // Of a grouping.
constexpr double kWorkPerTextKey = 2;
constexpr double kWorkPerIndexedRow = 16;  // To sort a right row, or to search for a left one.
constexpr double kWorkPerSubplanRun = 10'000;

// An estimate of one outer row is often wrong, and each further one runs the whole subplan again.
constexpr double kFewestSubplanRuns = 10;

// The selectivity of LIKE, and of the other functions that give a BOOLEAN.
constexpr double kPatternSelectivity = 0.1;

double ExprWork(std::span<const ScalarExpr> exprs) {
  size_t nodes = 0;
  for (const ScalarExpr& expr : exprs) nodes += expr.size();
  return kWorkPerNode * static_cast<double>(nodes);
}

// A bound that a comparison with a constant puts on a column.
struct Bound {
  const ColumnEstimate* column;
  bool is_upper;
  double fraction;  // The share of the column's values that pass.
  double edge;      // The last value that does.
};

std::optional<Bound> AsBound(const ScalarExpr& condition, const Estimate& input) {
  const auto* compare = condition.As<expr::Compare>();
  if (compare == nullptr || !IsInequality(compare->op)) return std::nullopt;
  const size_t side = input.Find(condition.arg(0)) != nullptr ? 0 : 1;
  const ColumnEstimate* column = input.Find(condition.arg(side));
  const ScalarExpr constant = Fold(condition.arg(1 - side));
  const Value* value = constant.AsLiteral();
  if (column == nullptr || column->min >= column->max || value == nullptr || value->is_null() ||
      !IsHeldAsInteger(constant.type())) {
    return std::nullopt;
  }
  const CompareOp op = side == 0 ? compare->op : Mirrored(compare->op);
  const bool is_upper = op == CompareOp::kLess || op == CompareOp::kLessEqual;
  const double point = static_cast<double>(value->integer()) + (Holds(op, 0) == is_upper ? 1 : 0);
  const double below =
      std::clamp((point - column->min) / (column->max - column->min + 1), 0.0, 1.0);
  return Bound{column, is_upper, is_upper ? below : 1 - below, is_upper ? point - 1 : point};
}

// Equalities between the columns of two tables. Together they are taken for a foreign key, which
// finds one row of the smaller table, however many combinations their values could make.
class CompositeKeys {
 public:
  // False if `conjunct` is no such equality. `selectivity` is among the rows that pass the earlier
  // ones, and `alone` among all.
  bool Add(const ScalarExpr& conjunct, double selectivity, double alone, const Estimate& input) {
    const ColumnEstimate* a = input.Find(conjunct.arg(0));
    const ColumnEstimate* b = input.Find(conjunct.arg(1));
    if (a == nullptr || b == nullptr || a->table == b->table) return false;
    const double rows = std::min(a->table_rows, b->table_rows);
    if (rows == 0) return false;
    const std::pair<ColumnId, ColumnId> tables = std::minmax(a->table, b->table);
    auto key = std::ranges::find(keys_, tables, &Key::tables);
    if (key == keys_.end()) key = keys_.insert(key, {tables, 1, 1 / rows});
    key->product *= selectivity;
    key->least = std::min({key->least, alone, selectivity});
    return true;
  }

  double Selectivity() const {
    double product = 1;
    for (const Key& key : keys_) product *= std::max(key.product, key.least);
    return product;
  }

 private:
  struct Key {
    std::pair<ColumnId, ColumnId> tables;
    double product;
    double least;
  };
  std::vector<Key> keys_;
};

class StatsCostModel : public CostModel {
 public:
  explicit StatsCostModel(Sampling sampling) : sampling_(sampling) {}

 private:
  // An estimate can be far too low, so no cost makes up for a hazard that could be avoided.
  bool Prefers(const Estimate& a, const Estimate& b) const override {
    const auto rank = [](const Estimate& plan) {
      return std::tie(plan.hazards.correlated_subplans, plan.hazards.joins_without_keys,
                      plan.hazards.large_subplans, plan.cost);
    };
    return rank(a) < rank(b);
  }

  // A lower and an upper bound on one column are far from independent.
  double Selectivity(std::span<const ScalarExpr> conjuncts, const Estimate& input) const override {
    struct Window {
      const ColumnEstimate* column;
      double passes_lower = 1;
      double passes_upper = 1;
    };
    std::vector<Window> windows;
    CompositeKeys keys;
    std::vector<ScalarExpr> rest(conjuncts.begin(), conjuncts.end());
    Lineage lineage = input.lineage;
    double product = sampled_.ApplyTests(rest, input, lineage);
    const Lineage tested = rest.size() > 1 ? lineage : Lineage();
    for (const ScalarExpr& conjunct : rest) {
      const std::optional<Bound> bound = AsBound(conjunct, input);
      if (!bound) {
        const std::optional<double> measured = sampled_.ApplyEquality(conjunct, input, lineage);
        const double selectivity = measured ? *measured : TreeSelectivity(conjunct, input);
        Lineage unjoined = tested;
        const double alone =
            sampled_.ApplyEquality(conjunct, input, unjoined).value_or(selectivity);
        if (!IsEquality(conjunct) || !keys.Add(conjunct, selectivity, alone, input))
          product *= selectivity;
        continue;
      }
      auto window = std::ranges::find(windows, bound->column, &Window::column);
      if (window == windows.end()) window = windows.insert(window, {bound->column});
      double& passes = bound->is_upper ? window->passes_upper : window->passes_lower;
      passes = std::min(passes, bound->fraction);
    }
    for (const auto& [column, passes_lower, passes_upper] : windows) {
      // Never none: every plan above would then look free.
      const double least = 1 / std::max(column->distinct, 1.0);
      product *= std::max(passes_lower + passes_upper - 1, least) * (1 - column->null_fraction);
    }
    return product * keys.Selectivity();
  }

  // So two bounds make one interval even if they stand in two filters.
  void Narrow(std::span<const ScalarExpr> conjuncts, Estimate& result) const override {
    std::vector<ScalarExpr> rest(conjuncts.begin(), conjuncts.end());
    sampled_.ApplyTests(rest, result, result.lineage);
    for (const ScalarExpr& conjunct : rest)
      sampled_.ApplyEquality(conjunct, result, result.lineage);
    for (const ScalarExpr& conjunct : conjuncts) {
      const std::optional<Bound> bound = AsBound(conjunct, result);
      if (!bound) continue;
      ColumnEstimate& column = result.columns[bound->column - result.columns.data()];
      (bound->is_upper ? column.max : column.min) = std::clamp(bound->edge, column.min, column.max);
    }
  }

  Lineage LineageOf(const Scan& scan) const override {
    return sampling_ == Sampling::kOn ? sampled_.OfScan(scan) : Lineage();
  }

  // The columns of one table have no more combinations than it has rows.
  double Combinations(std::span<const ScalarExpr> keys, const Estimate& input) const override {
    std::vector<const ColumnEstimate*> read;
    for (const ScalarExpr& key : keys) {
      ForEachColumn(key, [&](const Column& column) {
        if (const ColumnEstimate* found = input.Find(column.id())) read.push_back(found);
      });
    }
    std::vector<std::pair<ColumnId, double>> by_table;
    double combinations = 1;
    for (auto next = read.begin(); next != read.end(); ++next) {
      const ColumnEstimate& column = **next;
      if (std::find(read.begin(), next, &column) != next) continue;
      // The column's own count is approximate, and a filter must not seem to raise it.
      const std::optional<double> measured = SampledEstimates::DistinctOf(column, input.lineage);
      const double distinct =
          std::max(std::min(measured.value_or(column.distinct), column.distinct), 1.0);
      const FilteredTable* rows = input.lineage.RowsOf(column);
      if (rows == nullptr) {
        combinations *= distinct;
        continue;
      }
      auto table = std::ranges::find(by_table, column.table, &std::pair<ColumnId, double>::first);
      if (table == by_table.end()) table = by_table.insert(table, {column.table, 1});
      table->second = std::min(table->second * distinct, std::max(rows->rows, 1.0));
    }
    for (const auto& [table, own] : by_table) combinations *= own;
    return combinations;
  }

  double GroupingWork(std::span<const ScalarExpr> keys, double rows, double groups) const override {
    double per_row = 0;
    for (const ScalarExpr& key : keys)
      per_row += IsHeldAsBytes(key.type()) ? kWorkPerTextKey : kWorkPerKey;
    return std::max(per_row, 1.0) * (rows + kWorkPerBuildRow * groups);
  }

  double LeafSelectivity(const ScalarExpr& condition, const Estimate& input) const override {
    if (!ReadsColumns(condition)) {
      const ScalarExpr folded = Fold(condition);
      return folded.AsLiteral() == nullptr || folded.AsLiteral()->is_true() ? 1 : 0;
    }
    if (AsBound(condition, input)) return Selectivity({&condition, 1}, input);
    if (condition.As<expr::FunctionCall>() != nullptr) return kPatternSelectivity;
    double distinct = 0;
    double present = 1;
    for (const ScalarExpr& operand : condition.args()) {
      if (const ColumnEstimate* column = input.Find(operand)) {
        distinct = std::max({distinct, column->distinct, 1.0});
        present *= 1 - column->null_fraction;
      }
    }
    if (distinct == 0) return FixedSelectivity(condition);
    if (const auto* test = condition.As<expr::IsNull>()) {
      // An outer join makes NULLs that the statistics do not count.
      return test->negated ? present : std::max(1 - present, 0.01);
    }
    if (IsEquality(condition)) return present / distinct;
    if (IsNullSafeEquality(condition)) return 1 / distinct;
    const bool differs = condition.payload() == expr::Payload(expr::Compare{CompareOp::kNotEqual});
    return present * (differs ? 1 - 1 / (distinct + 1) : FixedSelectivity(condition));
  }

  ColumnEstimate ScanColumn(const TableStatistics& table, size_t ordinal) const override {
    const ColumnStatistics& column = table.columns[ordinal];
    return {
        .distinct = column.distinct + (column.nulls > 0 ? 1 : 0),
        .null_fraction =
            static_cast<double>(column.nulls) / std::max(static_cast<double>(table.rows), 1.0),
        .min = static_cast<double>(column.range.min),
        .max = static_cast<double>(column.range.max),
    };
  }

  // Build the right side, probe with the left, and test the rest on each pair that the keys find.
  JoinEstimate EstimateJoin(const Operator& join, const Estimate& left, const Estimate& right,
                            const Estimate& pairs) const override {
    const std::optional<JoinKeys> null_aware = NullAwareKeys(join);
    const JoinKeys keys = null_aware ? *null_aware : SplitJoinKeys(join);
    double rows = pairs.rows * Selectivity(join.As<Join>()->predicate.conjuncts, pairs);
    if (const std::optional<size_t> side = SideWithinPeriods(join))
      rows = std::min(rows, (*side == 0 ? left : right).rows);
    // An index spares the pairs that fail the conjuncts which it can search by.
    std::vector<ScalarExpr> tested = keys.residual;
    if (keys.left.empty())
      std::erase_if(tested,
                    [&](const ScalarExpr& conjunct) { return IsSearchable(conjunct, join); });
    const bool searches = tested.size() < keys.residual.size() && right.rows > kFewestIndexedRows;
    const double residual = Selectivity(searches ? tested : keys.residual, pairs);
    double found = (keys.left.empty() && !searches) || residual == 0 ? pairs.rows : rows / residual;
    const Join& payload = *join.As<Join>();
    const bool keys_decide = payload.membership ? null_aware.has_value() : keys.residual.empty();
    if (IsLeftOnly(payload.kind) && keys_decide) found = 0;  // No pair is ever listed.
    return {rows,
            left.rows * (1 + ExprWork(keys.left)) +
                right.rows * (kWorkPerBuildRow + ExprWork(keys.right)) +
                found * (1 + ExprWork(keys.residual)) +
                (searches ? kWorkPerIndexedRow * (left.rows + right.rows) : 0),
            true};
  }

  double RowWork(const Operator& op) const override {
    double work = 0;
    ForEachExpr(op, [&](const ScalarExpr& expr) { work += ExprWork({&expr, 1}); });
    return work;
  }

  double SubplanWork(const Subplan& subplan, const Estimate& estimate, double rows) const override {
    const double run =
        estimate.cost + (subplan.kind == SubqueryKind::kIn ? kWorkPerBuildRow * estimate.rows : 0);
    return subplan.is_correlated() ? (run + kWorkPerSubplanRun) * std::max(rows, kFewestSubplanRuns)
                                   : run;
  }

  // Unclamped counts give a join the same estimate in every order, so none wins by luck.
  bool ClampsDistinct() const override { return false; }

  Sampling sampling_;
  mutable SampledEstimates sampled_;
};

}  // namespace

std::unique_ptr<CostModel> MakeStatsCostModel(Sampling sampling) {
  return std::make_unique<StatsCostModel>(sampling);
}

}  // namespace qe
