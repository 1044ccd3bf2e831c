#include <algorithm>
#include <iterator>
#include <map>

#include "engine/base/error.h"
#include "engine/base/overloaded.h"
#include "engine/optimizer/cost/cost_model.h"
#include "engine/physical/determined_keys.h"
#include "engine/physical/key_flow.h"
#include "engine/physical/observed_order.h"
#include "engine/physical/physical_plan.h"
#include "engine/physical/pruning.h"
#include "engine/physical/read_fields.h"
#include "engine/plan/model/column_set.h"
#include "engine/plan/promql/nodes.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

physical::Method JoinMethodOf(const Join& join, const Operator& op) {
  if (std::optional<JoinKeys> keys = NullAwareKeys(op))
    return physical::NullAwareHashJoin{*std::move(keys)};
  physical::HashJoin method{join, SplitJoinKeys(op)};
  for (const ScalarExpr& conjunct : method.keys.residual) {
    if (method.arms.empty()) method.arms = KeysOfArms(conjunct, op);
    std::ranges::move(JoinBoundsOf(conjunct, op), std::back_inserter(method.bounds));
  }
  if (!method.arms.empty()) method.bounds.clear();
  if (IsLeftOnly(join.kind)) return physical::SemiJoin{std::move(method)};
  return method;
}

physical::StepKernel KernelOf(const Operator& op) {
  using enum physical::StepKernel;
  static const std::map<std::string_view, physical::StepKernel> kKernels = {
      {"rate", kExtrapolate},   {"increase", kExtrapolate},
      {"delta", kExtrapolate},  {"sum", kSum},
      {"sum_over_time", kSum},  {"avg", kMean},
      {"avg_over_time", kMean}, {"min", kMin},
      {"min_over_time", kMin},  {"max", kMax},
      {"max_over_time", kMax},  {"count", kCount},
      {"changes", kNeighbours}, {"resets", kNeighbours}};
  std::string_view name;
  if (const auto* range = promql::As<promql::RangeAggregate>(op)) name = range->function->name;
  if (const auto* group = promql::As<promql::GroupAggregate>(op)) name = group->aggregation->name;
  return kKernels.contains(name) ? kKernels.at(name) : kGeneral;
}

physical::Method MethodOf(const Operator& op, uint64_t rows_used) {
  using physical::Method;
  if (LanguageOf(op) == Language::kPromql) return physical::OverSteps{KernelOf(op)};
  return std::visit(
      Overloaded{
          [](const auto& only_method) -> Method { return only_method; },
          [](const Scan& scan) -> Method { return physical::Scan{scan}; },
          [&](const Join& join) { return JoinMethodOf(join, op); },
          [&](const Aggregate& aggregate) -> Method {
            const auto is_ordered = [&](const AggregateCall& call) {
              // The rows of a DISTINCT call are kept, and summed in order at the end.
              return !call.distinct && OverflowDependsOnOrder(call, op);
            };
            return physical::HashAggregate{aggregate,
                                           std::ranges::any_of(aggregate.calls, is_ordered),
                                           FindDeterminedKeys(aggregate.keys, *op.input())};
          },
          [&](const Distinct&) -> Method {
            Aggregate grouping;
            for (const Column& column : op.columns()) {
              grouping.keys.push_back(ProjectItem::PassThrough(column));
            }
            return physical::HashAggregate{grouping, false,
                                           FindDeterminedKeys(grouping.keys, *op.input())};
          },
          [&](const Sort& sort) -> Method { return physical::Sort{sort.keys, rows_used}; },
          [&](const Limit& limit) -> Method {
            const Operator& input = *op.input();
            return physical::Limit{limit,
                                   IsJoinFreeStream(input) || !input.properties().subtree_can_fail};
          },
          [](const Promql&) -> Method { FailInvariant("a PromQL operator is of that language"); },
          [](const Explain&) -> Method { FailInvariant("EXPLAIN is not lowered"); },
          [](const GroupRef&) -> Method { FailInvariant("only the memo holds a GroupRef"); },
      },
      op.payload());
}

// How many of its input's first rows `op` looks at.
uint64_t RowsUsedBelow(const Operator& op, uint64_t rows_used) {
  if (const auto* limit = op.As<Limit>()) return limit->end();
  return op.As<Project>() != nullptr && !CanFail(op) ? rows_used : UINT64_MAX;
}

// Adds the filter's conjuncts to the Scan below it. One that is FALSE or NULL masks the errors of
// the others in its filter, but not its own, nor those of a filter below.
void PushToScan(const Filter& filter, PhysicalOperator& op) {
  PhysicalOperator* below = op.inputs.data();
  while (std::holds_alternative<Filter>(below->method) && !CanFail(*below->logical))
    below = below->inputs.data();
  auto* scan = std::get_if<physical::Scan>(&below->method);
  if (scan == nullptr) return;
  for (const ScalarExpr& conjunct : filter.predicate.conjuncts) {
    if (CanPrune(conjunct) && !FactsOf(conjunct, *op.logical).can_fail)
      scan->prunes.push_back(conjunct);
  }
}

// Estimates decide only the order in which a join's inputs run, which no result shows.
class Lowering {
 public:
  // Rows past `rows_used` are not looked at. If `may_stop`, a LIMIT may not even ask for them.
  PhysicalOperator Lower(const OperatorPtr& op, const ColumnSet& needed, uint64_t rows_used,
                         bool may_stop) const {
    PhysicalOperator lowered{MethodOf(*op, rows_used), op};
    for (const Column& column : op->columns()) {
      if (needed.contains(column.id())) lowered.live.push_back(column);
    }
    const bool inputs_may_stop = op->As<Limit>() != nullptr || (may_stop && !HoldsItsInput(*op));
    for (size_t side = 0; side < op->inputs().size(); ++side) {
      lowered.inputs.push_back(Lower(op->input(side), ColumnsNeededBelow(*op, side, needed),
                                     RowsUsedBelow(*op, rows_used), inputs_may_stop));
    }
    for (const SubplanPtr& subplan : SubplansOf(*op)) {
      lowered.subplans.push_back(
          {subplan, Lower(subplan->root, ColumnsNeededOf(*subplan), UINT64_MAX, false)});
    }
    if (const auto* filter = op->As<Filter>();
        filter != nullptr && LanguageOf(*op) == Language::kSql)
      PushToScan(*filter, lowered);
    std::visit(
        [&](auto& method) {
          if constexpr (requires { method.left_first; })
            method.left_first = !may_stop && PaysToRunLeftFirst(lowered);
        },
        lowered.method);
    return lowered;
  }

 private:
  static bool HoldsItsInput(const Operator& op) {
    return op.As<Aggregate>() != nullptr || op.As<Distinct>() != nullptr ||
           op.As<Sort>() != nullptr || op.As<Window>() != nullptr;
  }

  // An error in a left input that is held would overtake those of the right, and of earlier rows.
  bool PaysToRunLeftFirst(const PhysicalOperator& join) const {
    constexpr double kHeldPerLeftRow = 2;
    constexpr double kGroupedPerLeftRow = 16;
    OperatorPtr right = join.logical->input(1);
    if (join.logical->input(0)->properties().subtree_can_fail || KeyTargetsOf(join, 1).empty())
      return false;
    const double left = model_->EstimateRoot(join.logical->input(0)).rows;
    if (left * kHeldPerLeftRow < model_->EstimateRoot(right).rows) return true;
    while (right->As<Project>() != nullptr || right->As<Filter>() != nullptr)
      right = right->input();
    return HoldsItsInput(*right) &&
           left * kGroupedPerLeftRow < model_->EstimateRoot(right->input()).rows;
  }

  std::unique_ptr<CostModel> model_ = MakeStatsCostModel();
};

// Cites the first in the statement.
void RefuseCorrelated(const Operator& root) {
  SubplanPtr first;
  ForEachOperator(root, [&](const Operator& op) {
    for (const SubplanPtr& subplan : SubplansOf(op)) {
      if (subplan->is_correlated() && (!first || subplan->position < first->position))
        first = subplan;
    }
  });
  if (first == nullptr) return;
  Fail(ErrorCategory::kUnsupported, first->span,
       "vectorized execution does not support residual correlated subqueries at position {}",
       first->position);
}

}  // namespace

PhysicalOperator Lower(const OperatorPtr& root, Residuals residuals) {
  if (residuals == Residuals::kRefuse) RefuseCorrelated(*root);
  PhysicalOperator lowered = Lowering().Lower(root, AllColumnsOf(*root), UINT64_MAX, false);
  if (LanguageOf(*root) != Language::kSql) return lowered;
  MarkUnobservedOrder(lowered);
  SelectReadFields(lowered);
  return lowered;
}

}  // namespace qe
