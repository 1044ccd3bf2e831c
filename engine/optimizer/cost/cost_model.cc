#include "engine/optimizer/cost/cost_model.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "engine/base/error.h"
#include "engine/base/overloaded.h"
#include "engine/optimizer/analysis/join_search.h"
#include "engine/optimizer/cost/promql_estimates.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/properties/join_keys.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

double Finite(double value) {
  return value > 0 ? std::min(value, std::numeric_limits<double>::max()) : 0;
}

// The share of rows that is assumed to match in a semi join, an EXISTS or an IN.
constexpr double kMatching = 0.5;

// The rows assumed for a generate_series whose ends are not constants, and for one round of a
// recursion.
constexpr double kUnknownRows = 100;
constexpr double kRecursionRounds = 10;
constexpr double kItemsPerList = 4;

double SortWork(double rows) { return rows > 1 ? rows * std::log2(rows) : 0; }

double Either(double a, double b) { return a + b - a * b; }

ColumnEstimate ValuesOf(const ScalarExpr& expr, const Estimate& input) {
  const ColumnEstimate* source = input.Find(expr);
  return source != nullptr ? *source
                           : ColumnEstimate{.distinct = ReadsColumns(expr) ? input.rows : 1};
}

ColumnEstimate Computed(const ProjectItem& item, const Estimate& input) {
  ColumnEstimate column = ValuesOf(item.expr, input);
  column.id = item.output.id();
  return column;
}

// The left rows without a match get NULLs. `matches` is how many rows the inner join would have.
void NotePadding(const Estimate& right, double matches, Estimate& joined) {
  for (ColumnEstimate& column : joined.columns) {
    if (matches < joined.rows && right.Find(column.id) != nullptr)
      column.null_fraction = 1 - (1 - column.null_fraction) * matches / joined.rows;
  }
}

// About how many bytes an IN holds for each of its subquery's rows.
double BytesPerMember(const Subplan& subplan) {
  constexpr double kEntryBytes = 16;
  constexpr double kUnknownLength = 64;
  if (!IsHeldAsBytes(subplan.column().type())) return kEntryBytes;
  const Range lengths = subplan.root->properties().facts()[0].range;
  return kEntryBytes +
         (lengths == RangeOf(kVarchar) ? kUnknownLength : static_cast<double>(lengths.max));
}

Estimate EstimateGenerateSeries(const GenerateSeries& series) {
  const ScalarExpr start = Fold(series.start);
  const ScalarExpr stop = Fold(series.stop);
  const auto is_known = [](const ScalarExpr& end) {
    return end.AsLiteral() != nullptr && !end.AsLiteral()->is_null();
  };
  if (!is_known(start) || !is_known(stop))
    return {kUnknownRows, kUnknownRows, {{series.output.id(), kUnknownRows}}};
  const auto first = static_cast<double>(start.AsLiteral()->integer());
  const auto last = static_cast<double>(stop.AsLiteral()->integer());
  const double steps = (last - first) / static_cast<double>(series.step);
  const double rows = Finite(series.includes_stop ? std::floor(steps) + 1 : std::ceil(steps));
  return {
      rows, rows, {{series.output.id(), rows, 0, std::min(first, last), std::max(first, last)}}};
}

// The rows of `left`, and then those of `right` so many `times`.
Estimate Appended(std::span<const SetItem> items, const Estimate& left, const Estimate& right,
                  double times) {
  Estimate result{left.rows + times * right.rows, left.cost + times * right.cost};
  for (const auto& [output, sources] : items) {
    ColumnEstimate column = Computed({output, sources[0]}, left);
    const ColumnEstimate other = Computed({output, sources[1]}, right);
    column.distinct += times * other.distinct;
    column.min = std::min(column.min, other.min);
    column.max = std::max(column.max, other.max);
    result.columns.push_back(column);
  }
  return result;
}

Estimate EstimateSetOp(const SetOp& set, const Estimate& left, const Estimate& right) {
  if (set.kind == SetKind::kUnionAll) return Appended(set.items, left, right, 1);
  Estimate result{left.rows * kMatching, left.cost + right.cost + left.rows + right.rows};
  for (const auto& [output, sources] : set.items)
    result.columns.push_back(Computed({output, sources[0]}, left));
  return result;
}

}  // namespace

Hazards& Hazards::operator+=(const Hazards& other) {
  correlated_subplans += other.correlated_subplans;
  joins_without_keys += other.joins_without_keys;
  large_subplans += other.large_subplans;
  return *this;
}

const FilteredTable* Lineage::RowsOf(const ColumnEstimate& column) const {
  const auto source = std::ranges::find(scans, column.table, &Source::scan);
  return column.table_rows == 0 || source == scans.end() ? nullptr : source->rows;
}

const ColumnEstimate* Estimate::Find(const ScalarExpr& expr) const {
  return expr.AsColumn() == nullptr ? nullptr : Find(expr.AsColumn()->id());
}

const ColumnEstimate* Estimate::Find(ColumnId id) const {
  const auto found = std::ranges::lower_bound(columns, id, {}, &ColumnEstimate::id);
  return found != columns.end() && found->id == id ? &*found : nullptr;
}

Estimate Estimate::OfPairs(const Estimate& left, const Estimate& right) {
  Estimate pairs{Finite(left.rows * right.rows), left.cost + right.cost};
  pairs.columns.reserve(left.columns.size() + right.columns.size());
  std::ranges::merge(left.columns, right.columns, std::back_inserter(pairs.columns), {},
                     &ColumnEstimate::id, &ColumnEstimate::id);
  pairs.lineage = left.lineage;
  std::ranges::copy(right.lineage.scans, std::back_inserter(pairs.lineage.scans));
  for (const auto& [scan, ordinal, group] : right.lineage.keys)
    pairs.lineage.keys.push_back({scan, ordinal, left.lineage.keys.size() + group});
  return pairs;
}

std::unique_ptr<CostModel> MakeCostModel(CostModelKind kind, Sampling sampling) {
  return kind == CostModelKind::kBasic ? MakeBasicCostModel() : MakeStatsCostModel(sampling);
}

double CostModel::Combinations(std::span<const ScalarExpr> keys, const Estimate& input) const {
  double combinations = 1;
  for (const ScalarExpr& key : keys) combinations *= ValuesOf(key, input).distinct;
  return combinations;
}

double FixedSelectivity(const ScalarExpr& condition) {
  if (const auto* test = condition.As<expr::IsDistinct>()) return test->negated ? 0.1 : 0.9;
  if (const auto* test = condition.As<expr::IsNull>()) return test->negated ? 0.9 : 0.1;
  if (const auto* compare = condition.As<expr::Compare>()) {
    if (compare->op == CompareOp::kEqual) return 0.1;
    if (compare->op == CompareOp::kNotEqual) return 0.9;
  }
  return 1.0 / 3;
}

double CostModel::Selectivity(std::span<const ScalarExpr> conjuncts, const Estimate& input) const {
  double product = 1;
  for (const ScalarExpr& conjunct : conjuncts) product *= TreeSelectivity(conjunct, input);
  return product;
}

double CostModel::TreeSelectivity(const ScalarExpr& condition, const Estimate& input) const {
  const std::vector<ScalarExpr>& args = condition.args();
  if (const Value* literal = condition.AsLiteral(); literal != nullptr && !literal->is_null()) {
    return literal->is_true() ? 1 : 0;
  }
  if (condition.As<expr::Not>() != nullptr) return 1 - TreeSelectivity(args[0], input);
  if (condition.As<expr::Fails>() != nullptr) return 0;
  if (condition.As<expr::Subquery>() != nullptr) return kMatching;
  double any = 0;
  if (const auto* connective = condition.As<expr::Connective>()) {
    if (*connective == expr::kAnd) return Selectivity(args, input);
    for (const ScalarExpr& arg : args) any = Either(any, TreeSelectivity(arg, input));
    return any;
  }
  if (const auto* list = condition.As<expr::InList>()) {
    for (const ScalarExpr& item : std::span(args).subspan(1)) {
      const ScalarExpr equality =
          MakeCondition(expr::Compare{CompareOp::kEqual}, {args[0], item}, {});
      any = Either(any, LeafSelectivity(equality, input));
    }
    return list->negated ? 1 - any : any;
  }
  return LeafSelectivity(condition, input);
}

Estimate CostModel::EstimateNode(const Operator& op,
                                 std::span<const Estimate* const> inputs) const {
  Estimate result = inputs.size() == 1 ? *inputs[0] : Estimate{};
  const double input_rows = result.rows;
  const auto define = [&](const std::vector<ProjectItem>& items) {
    result.columns.clear();
    for (const ProjectItem& item : items) result.columns.push_back(Computed(item, *inputs[0]));
  };
  const auto group = [&](const std::vector<ScalarExpr>& keys) {
    result.rows = keys.empty() ? 1 : std::min(input_rows, Combinations(keys, *inputs[0]));
    result.cost += GroupingWork(keys, input_rows, result.rows);
    result.lineage = {};
  };
  std::visit(
      Overloaded{
          [&](const Scan& scan) {
            if (!scan.table->statistics) {
              Fail(ErrorCategory::kBind, op.span(),
                   "table '{}' has no row count to cost a plan with", scan.table->name);
            }
            result.cost = result.rows = static_cast<double>(scan.table->statistics->rows);
            for (size_t i = 0; i < scan.columns.size(); ++i) {
              result.columns.push_back(ScanColumn(*scan.table->statistics, scan.ordinals[i]));
              result.columns.back().id = scan.columns[i].id();
              result.columns.back().table = scan.columns[0].id();
              result.columns.back().table_rows = result.rows;
              result.columns.back().ordinal = scan.ordinals[i];
            }
            result.lineage = LineageOf(scan);
          },
          [&](const Values& values) {
            result.cost = result.rows = static_cast<double>(values.rows.size());
            for (const Column& column : values.columns)
              result.columns.push_back({column.id(), result.rows});
          },
          [&](const Filter& filter) {
            result.rows *= Selectivity(filter.predicate.conjuncts, *inputs[0]);
            result.cost += input_rows * RowWork(op);
            Narrow(filter.predicate.conjuncts, result);
          },
          [&](const Project& project) {
            define(project.items);
            result.cost += input_rows * RowWork(op);
          },
          [&](const Join&) { result = EstimateAnyJoin(op, *inputs[0], *inputs[1]); },
          [&](const Aggregate& aggregate) {
            define(aggregate.keys);
            std::vector<ScalarExpr> keys;
            std::ranges::transform(aggregate.keys, std::back_inserter(keys), &ProjectItem::expr);
            group(keys);
            for (const AggregateCall& call : aggregate.calls)
              result.columns.push_back({call.output.id(), result.rows});
          },
          [&](const Distinct&) {
            std::vector<ScalarExpr> keys;
            keys.reserve(op.columns().size());
            for (const Column& column : op.columns()) keys.push_back(MakeColumnRef(column));
            group(keys);
          },
          [&](const Window& window) {
            for (const WindowCall& call : window.calls) {
              result.cost += input_rows + (call.order.empty() ? 0 : SortWork(input_rows));
              result.columns.push_back({call.aggregate.output.id(), input_rows});
            }
          },
          [&](const Sort&) { result.cost += SortWork(input_rows); },
          [&](const Limit& limit) {
            result.rows = std::min(input_rows, static_cast<double>(limit.end())) -
                          static_cast<double>(limit.offset);
            result.lineage = {};
          },
          [&](const GenerateSeries& series) { result = EstimateGenerateSeries(series); },
          [&](const Lateral& lateral) { result = EstimateLateral(lateral, *inputs[0]); },
          [&](const Unnest&) {
            result.rows *= kItemsPerList;
            result.cost += result.rows;
            result.lineage = {};
            for (const Column& column :
                 std::span(op.columns()).subspan(op.input()->columns().size()))
              result.columns.push_back({column.id(), result.rows});
          },
          [&](const SetOp& set) { result = EstimateSetOp(set, *inputs[0], *inputs[1]); },
          [&](const With&) {
            result = *inputs[1];
            result.cost += inputs[0]->cost + inputs[0]->rows;
          },
          [&](const Recursive& recursive) {
            result = Appended(recursive.items, *inputs[0], *inputs[1], kRecursionRounds);
          },
          [&](const Ref& ref) { result = EstimateRef(ref); },
          [&](const Promql& own) { result = EstimatePromql(own, inputs); },
          [](const Explain&) {},
          [](const GroupRef&) {},
      },
      op.payload());

  result.rows = Finite(result.rows);
  result.cost = Finite(result.cost + SubplansWork(op, inputs));
  result.hazards = HazardsOf(op, inputs);
  std::ranges::sort(result.columns, {}, &ColumnEstimate::id);
  // No join is ever moved across a grouping, so there the counts can always follow the rows.
  if (ClampsDistinct() || op.As<Aggregate>() != nullptr || op.As<Distinct>() != nullptr) {
    for (ColumnEstimate& column : result.columns)
      column.distinct = std::min(column.distinct, result.rows);
  }
  return result;
}

Estimate CostModel::EstimateAnyJoin(const Operator& op, const Estimate& left,
                                    const Estimate& right) const {
  const Join& join = *op.As<Join>();
  Estimate result = Estimate::OfPairs(left, right);
  const auto [rows, work, trusts_rows] = EstimateJoin(op, left, right, result);
  result.cost += work;
  if (join.kind == JoinKind::kInner) {
    result.rows = rows;
    Narrow(join.predicate.conjuncts, result);
    return result;
  }
  result.lineage = join.kind == JoinKind::kFull ? Lineage() : left.lineage;
  if (IsLeftOnly(join.kind)) {
    result.columns = left.columns;
    result.rows = left.rows * kMatching;
    if (join.kind == JoinKind::kSemi && trusts_rows) result.rows = std::min(result.rows, rows);
    return result;
  }
  result.rows = std::max({rows, left.rows, join.kind == JoinKind::kFull ? right.rows : 0});
  if (trusts_rows) NotePadding(right, rows, result);
  return result;
}

Hazards CostModel::HazardsOf(const Operator& op, std::span<const Estimate* const> inputs) const {
  Hazards hazards;
  for (const Estimate* input : inputs) hazards += input->hazards;
  for (const SubplanPtr& subplan : SubplansOf(op)) {
    constexpr double kManyBytes = 16 << 20;
    const Estimate& estimate = EstimateRoot(subplan->root);
    hazards += estimate.hazards;
    if (subplan->kind == SubqueryKind::kIn && estimate.rows * BytesPerMember(*subplan) > kManyBytes)
      ++hazards.large_subplans;
    if (subplan->is_correlated()) ++hazards.correlated_subplans;
  }
  const auto* join = op.As<Join>();
  if (join != nullptr && !IsLeftOnly(join->kind) && !CanHash(op)) ++hazards.joins_without_keys;
  return hazards;
}

double CostModel::SubplansWork(const Operator& op, std::span<const Estimate* const> inputs) const {
  double rows = 1;
  for (const Estimate* input : inputs) rows *= input->rows;
  double work = 0;
  for (const SubplanPtr& subplan : SubplansOf(op))
    work += SubplanWork(*subplan, EstimateRoot(subplan->root), Finite(rows));
  return work;
}

const Estimate& CostModel::EstimateRoot(const OperatorPtr& root) const {
  if (const auto known = root_estimates_.find(root); known != root_estimates_.end())
    return known->second;
  std::vector<const Estimate*> inputs;
  for (const OperatorPtr& input : root->inputs()) inputs.push_back(&EstimateRoot(input));
  return root_estimates_.emplace(root, EstimateNode(*root, inputs)).first->second;
}

// The With pays for the definition.
Estimate CostModel::EstimateRef(const Ref& ref) const {
  const Estimate round{kUnknownRows};
  const Estimate& source = ref.definition != nullptr ? EstimateRoot(ref.definition) : round;
  Estimate result{source.rows, source.rows};
  for (const Ref::Item& item : ref.items)
    result.columns.push_back(Computed({item.output, MakeColumnRef(item.source)}, source));
  return result;
}

Estimate CostModel::EstimateLateral(const Lateral& lateral, const Estimate& input) const {
  const OperatorPtr& root = lateral.subquery.As<expr::Subquery>()->plan->root;
  const Estimate& each = EstimateRoot(root);
  Estimate result = input;
  result.rows *= std::max(each.rows, lateral.keeps_unmatched ? 1.0 : 0.0);
  result.cost += result.rows;
  for (size_t i = 0; i < lateral.columns.size(); ++i)
    result.columns.push_back(
        Computed({lateral.columns[i], MakeColumnRef(root->columns()[i])}, each));
  return result;
}

const Estimate& CostModel::EstimateTree(const Operator& root, Estimates& estimates) const {
  std::vector<const Estimate*> inputs;
  for (const OperatorPtr& input : root.inputs()) inputs.push_back(&EstimateTree(*input, estimates));
  return estimates.try_emplace(&root, EstimateNode(root, inputs)).first->second;
}

}  // namespace qe
