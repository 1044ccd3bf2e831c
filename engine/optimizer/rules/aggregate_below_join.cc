// Aggregate(keys, SUM(l.x), Join(l, r))
//   =>  Aggregate(keys, SUM(part), Join(Aggregate(what is read of l, part = SUM(l.x), l), r))
//
// The rows of l that agree in all that the join and the keys read go to the same groups, so they
// can be added up first. Each part stands where its first row stood, so the groups keep their
// order. This also computes grouping sets from their finest groups, since those are a join with the
// sets.
#include <algorithm>
#include <optional>

#include "engine/optimizer/analysis/first_set.h"
#include "engine/optimizer/analysis/null_rejection.h"
#include "engine/optimizer/analysis/split_calls.h"
#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

// An Aggregate that reads a join, perhaps through a filter.
struct GroupedJoin {
  Aggregate aggregate;
  std::vector<ScalarExpr> conjuncts;
  OperatorPtr join;
};

size_t SizeOfExprs(const Operator& op) {
  size_t size = 0;
  ForEachExpr(op, [&](const ScalarExpr& expr) { size += expr.size(); });
  return size;
}

bool HasFallibleExpr(const Operator& op) {
  bool can_fail = false;
  ForEachExpr(op,
              [&](const ScalarExpr& expr) { can_fail = can_fail || FactsOf(expr, op).can_fail; });
  return can_fail;
}

// Looks through the Filters and Projects below `op`.
std::optional<GroupedJoin> GroupedJoinAt(const Operator& op, RuleContext& context) {
  // Inlining may multiply the sizes of the expressions.
  constexpr size_t kMostGrowth = 100'000;
  std::vector<const Operator*> steps = {&op};
  OperatorPtr join = op.input();
  for (; join->As<Filter>() != nullptr || join->As<Project>() != nullptr;
       join = OperatorPtr(join->input()))
    steps.push_back(join.get());
  if (join->As<Join>() == nullptr || IsLeftOnly(join->As<Join>()->kind)) return std::nullopt;
  steps.push_back(join.get());

  GroupedJoin grouped{*op.As<Aggregate>(), {}, join};
  size_t size = 0;
  for (const Operator* step : steps) {
    size = step->As<Project>() == nullptr ? size + SizeOfExprs(*step)
           : OnlyPicksColumns(*step)      ? size
                                          : size * SizeOfExprs(*step);
    // SUM(1 / l.x) would also meet the rows that the join drops.
    if (!context.Policy("plain-expressions", size <= kMostGrowth && SubplansOf(*step).empty(),
                        step) ||
        !context.Guard("cannot-fail", !HasFallibleExpr(*step), step))
      return std::nullopt;
    if (step->As<Filter>() != nullptr)
      std::ranges::copy(ConjunctsOf(*step), std::back_inserter(grouped.conjuncts));
    if (step->As<Project>() == nullptr) continue;
    const auto inlined = [&](const ScalarExpr& expr) {
      return Inlined(expr, step->As<Project>()->items);
    };
    grouped.aggregate = std::get<Aggregate>(MapExprs(std::move(grouped.aggregate), inlined));
    for (ScalarExpr& conjunct : grouped.conjuncts) conjunct = inlined(conjunct);
  }
  for (AggregateCall& call : grouped.aggregate.calls) {
    if (call.filter == MakeBoolean(true)) call.filter.reset();
  }
  return grouped;
}

std::vector<Column> ColumnsReadOf(const Properties& side, const GroupedJoin& grouped) {
  std::vector<Column> columns;
  const auto note = [&](const ScalarExpr& expr) {
    ForEachColumn(expr, [&](const Column& column) {
      if (side.Has(column) && std::ranges::count(columns, column) == 0) columns.push_back(column);
    });
  };
  std::ranges::for_each(grouped.aggregate.keys, note, &ProjectItem::expr);
  std::ranges::for_each(grouped.conjuncts, note);
  std::ranges::for_each(ConjunctsOf(*grouped.join), note);
  return columns;
}

// Whether the join repeats each row of that side so often that even parts of one row each cost
// little. Groups are estimated from above, and mostly turn out fewer.
bool RepeatsSide(size_t side, const Operator& join) {
  constexpr size_t kManyRepeats = 4;
  const auto* other = join.input(1 - side)->As<Values>();
  return other != nullptr && ConjunctsOf(join).empty() && other->rows.size() > kManyRepeats;
}

// Whether there are clearly fewer parts than rows. The keys of a join that drops most rows also
// spare their scan, which the costs do not show.
bool Shrinks(const OperatorPtr& parts, const OperatorPtr& join, const CostModel& model) {
  const double rows = model.EstimateRoot(parts->input()).rows;
  return 2 * model.EstimateRoot(parts).rows <= rows && 4 * model.EstimateRoot(join).rows >= rows;
}

OperatorPtr CheapestGrouping(const OperatorPtr& op, RuleContext& context);

// Null if the calls cannot be computed on that side.
OperatorPtr WithPartsOn(size_t side, const Operator& op, const GroupedJoin& grouped,
                        RuleContext& context) {
  const OperatorPtr& input = grouped.join->input(side);
  const Properties& own = input->properties();
  const std::vector<AggregateCall>& calls = grouped.aggregate.calls;
  const auto reads_only_side = [&](const AggregateCall& call) {
    return own.Covers(call.argument) && (!call.filter || own.Covers(*call.filter));
  };
  if (!std::ranges::all_of(calls, reads_only_side)) return nullptr;

  const auto skips_nulls = [&](const AggregateCall& call) {
    return BecomesNull(call.argument, own) || (call.filter && BecomesNull(*call.filter, own));
  };
  const std::vector<Column> keys = ColumnsReadOf(own, grouped);
  const bool is_right =
      // COUNT(*) counts the row of NULLs that an outer join makes up, which is in no part.
      context.Guard("skips-padding",
                    !EmitsUnmatched(grouped.join->As<Join>()->kind, 1 - side) ||
                        std::ranges::all_of(calls, skips_nulls),
                    &op) &&
      // Without keys there would be a part even for no rows.
      context.Guard("has-keys", !keys.empty(), &op) &&
      // The part for 0.0 also has the rows with -0.0, which 1 / x tells apart.
      context.Guard(
          "exact-keys",
          std::ranges::all_of(keys, [](const Column& key) { return EqualMeansSame(key.type()); }),
          &op);
  if (!is_right) return nullptr;

  SplitCalls split(calls, context.names().columns);
  const OperatorPtr parts = MakeOperator(Aggregate{PassThrough(keys), std::move(split.first)},
                                         {input}, op.span(), OrderOver(*input));
  // A part that the join drops must not overflow.
  if (!context.Guard("cannot-fail", !CanFail(*parts), &op)) return nullptr;
  if (!context.Policy(
          "shrinks",
          RepeatsSide(side, *grouped.join) || Shrinks(parts, grouped.join, context.cost_model()),
          &op))
    return nullptr;
  std::vector<OperatorPtr> inputs = grouped.join->inputs();
  inputs[side] = CheapestGrouping(parts, context);
  OperatorPtr totals =
      op.With(Aggregate{grouped.aggregate.keys, std::move(split.second)},
              {Filtered(grouped.join->WithInputs(std::move(inputs)), grouped.conjuncts)});
  if (RepeatsSide(side, *grouped.join)) {
    totals = WithFirstSetApart(totals, side, context, [&](const OperatorPtr& others) {
      return CheapestGrouping(others, context);
    });
  }
  if (totals->columns() == op.columns()) return totals;
  Project results{PassThrough(std::span(op.columns()).first(grouped.aggregate.keys.size()))};
  std::ranges::move(split.results, std::back_inserter(results.items));
  return op.With(std::move(results), {totals});
}

OperatorPtr CheapestGrouping(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Aggregate>() == nullptr) return op;
  const std::optional<GroupedJoin> grouped = GroupedJoinAt(*op, context);
  const auto can_split = [&](const AggregateCall& call) { return CanSplit(call, *op); };
  // COUNT(DISTINCT x) is not the sum of the parts' counts.
  if (!grouped ||
      !context.Guard("splits-exactly", std::ranges::all_of(op->As<Aggregate>()->calls, can_split),
                     op.get()))
    return op;
  const auto cost_of = [&](const OperatorPtr& plan) {
    return context.cost_model().EstimateRoot(plan).cost;
  };
  OperatorPtr cheapest = op;
  for (const size_t side : {0, 1}) {
    OperatorPtr plan = WithPartsOn(side, *op, *grouped, context);
    if (plan != nullptr && RepeatsSide(side, *grouped->join)) return plan;
    if (plan != nullptr && context.Policy("cheaper", cost_of(plan) < cost_of(cheapest), op.get()))
      cheapest = std::move(plan);
  }
  return cheapest;
}

void AggregateBelowJoin(const OperatorPtr& root, RuleContext& context) {
  context.Yield(
      RewriteBottomUp(root, [&](const OperatorPtr& op) { return CheapestGrouping(op, context); }));
}

}  // namespace

Rule AggregateBelowJoinRule() {
  return {"AggregateBelowJoinRule",
          {"cannot-fail", "splits-exactly", "skips-padding", "has-keys", "exact-keys", "sets-apart",
           "unpinned"},
          AggregateBelowJoin};
}

}  // namespace qe
