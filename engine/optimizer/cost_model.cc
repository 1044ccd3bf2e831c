#include "engine/optimizer/cost_model.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "engine/base/error.h"
#include "engine/base/overloaded.h"

namespace qe {
namespace {

double Finite(double value) {
  return value > 0 ? std::min(value, std::numeric_limits<double>::max()) : 0;
}

// Of the left rows of a semi join, or the rows that ask EXISTS or IN, so many are taken to match.
constexpr double kMatching = 0.5;

double SortWork(double rows) { return rows > 1 ? rows * std::log2(rows) : 0; }

double Either(double a, double b) { return a + b - a * b; }

ColumnEstimate Computed(const ProjectItem& item, const Estimate& input) {
  const ColumnEstimate* source = input.Find(item.expr);
  ColumnEstimate column =
      source != nullptr ? *source
                        : ColumnEstimate{.distinct = ReadsColumns(item.expr) ? input.rows : 1};
  column.id = item.output.id();
  return column;
}

}  // namespace

const ColumnEstimate* Estimate::Find(const ScalarExpr& expr) const {
  const Column* column = expr.AsColumn();
  if (column == nullptr) return nullptr;
  const auto found = std::ranges::lower_bound(columns, column->id(), {}, &ColumnEstimate::id);
  return found != columns.end() && found->id == column->id() ? &*found : nullptr;
}

Estimate Estimate::OfPairs(const Estimate& left, const Estimate& right) {
  Estimate pairs{Finite(left.rows * right.rows), left.cost + right.cost};
  pairs.columns.reserve(left.columns.size() + right.columns.size());
  std::ranges::merge(left.columns, right.columns, std::back_inserter(pairs.columns), {},
                     &ColumnEstimate::id, &ColumnEstimate::id);
  return pairs;
}

double FixedSelectivity(const ScalarExpr& condition) {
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
  // One pass over the input, and one over the groups.
  const auto group = [&](double combinations) {
    result.rows = combinations;
    result.cost += input_rows + result.rows;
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
            }
          },
          [&](const Values& values) {
            result.cost = result.rows = static_cast<double>(values.rows.size());
            for (const Column& column : values.columns)
              result.columns.push_back({column.id(), result.rows});
          },
          [&](const Filter& filter) {
            result.rows *= Selectivity(filter.predicate.conjuncts, *inputs[0]);
            result.cost += input_rows * RowWork(op);
          },
          [&](const Project& project) {
            define(project.items);
            result.cost += input_rows * RowWork(op);
          },
          [&](const Join& join) {
            result = Estimate::OfPairs(*inputs[0], *inputs[1]);
            const auto [rows, work] = EstimateJoin(op, *inputs[0], *inputs[1], result);
            result.rows = join.kind == JoinKind::kLeft ? std::max(rows, inputs[0]->rows) : rows;
            result.cost += work;
            if (IsLeftOnly(join.kind))
              result = {inputs[0]->rows * kMatching, result.cost, inputs[0]->columns};
          },
          [&](const Aggregate& aggregate) {
            define(aggregate.keys);
            double combinations = 1;
            for (const ColumnEstimate& key : result.columns) combinations *= key.distinct;
            group(aggregate.keys.empty() ? 1 : std::min(input_rows, combinations));
            for (const AggregateCall& call : aggregate.calls) {
              result.columns.push_back({call.output.id(), result.rows});
            }
          },
          [&](const Distinct&) {
            double combinations = 1;
            for (const Column& column : op.columns())
              combinations *= result.Find(MakeColumnRef(column))->distinct;
            group(std::min(input_rows, combinations));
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
          },
          [](const Explain&) {},
          [](const GroupRef&) {},
      },
      op.payload());

  result.rows = Finite(result.rows);
  result.cost = Finite(result.cost + SubplansWork(op, inputs));
  std::ranges::sort(result.columns, {}, &ColumnEstimate::id);
  if (ClampsDistinct()) {
    for (ColumnEstimate& column : result.columns)
      column.distinct = std::min(column.distinct, result.rows);
  }
  return result;
}

double CostModel::SubplansWork(const Operator& op, std::span<const Estimate* const> inputs) const {
  double rows = 1;
  for (const Estimate* input : inputs) rows *= input->rows;
  double work = 0;
  for (const SubplanPtr& subplan : SubplansOf(op)) {
    if (!subplan_estimates_.contains(subplan)) {
      Estimates estimates;
      subplan_estimates_.emplace(subplan, EstimateTree(*subplan->root, estimates));
    }
    work += SubplanWork(*subplan, subplan_estimates_.at(subplan), Finite(rows));
  }
  return work;
}

const Estimate& CostModel::EstimateTree(const Operator& root, Estimates& estimates) const {
  std::vector<const Estimate*> inputs;
  for (const OperatorPtr& input : root.inputs()) inputs.push_back(&EstimateTree(*input, estimates));
  return estimates.try_emplace(&root, EstimateNode(root, inputs)).first->second;
}

}  // namespace qe
