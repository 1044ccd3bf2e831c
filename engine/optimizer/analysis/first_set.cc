#include "engine/optimizer/analysis/first_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "engine/plan/model/fresh_columns.h"

namespace qe {
namespace {

bool IsInteger(const ScalarExpr& expr) {
  return expr.type() == kBigint && expr.AsLiteral() != nullptr && !expr.AsLiteral()->is_null();
}

// A key has the form CASE WHEN set IN (...) THEN x ELSE NULL END. Where the test has one result in
// all of these sets, the key becomes that branch.
Aggregate SpecializedFor(const Values& sets, Aggregate aggregate) {
  for (ProjectItem& key : aggregate.keys) {
    if (key.expr.As<expr::Case>() == nullptr || key.expr.args().size() != 3) continue;
    const ScalarExpr test = key.expr.arg(0);
    const auto* list = test.As<expr::InList>();
    if (list == nullptr || list->negated || test.arg(0) != MakeColumnRef(sets.columns[0])) continue;
    const std::span members = std::span(test.args()).subspan(1);
    const auto is_listed = [&](const auto& set) { return std::ranges::count(members, set[0]) > 0; };
    if (!std::ranges::all_of(members, IsInteger)) continue;
    if (std::ranges::all_of(sets.rows, is_listed)) {
      key.expr = ScalarExpr(key.expr.arg(1));
    } else if (std::ranges::none_of(sets.rows, is_listed)) {
      key.expr = ScalarExpr(key.expr.arg(2));
    }
  }
  return aggregate;
}

bool KeysRead(const Aggregate& aggregate, const Column& column) {
  return std::ranges::any_of(aggregate.keys, [&](const ProjectItem& key) {
    return AnyColumn(key.expr, [&](const Column& read) { return read == column; });
  });
}

}  // namespace

OperatorPtr WithFirstSetApart(const OperatorPtr& totals, size_t side, RuleContext& context,
                              absl::FunctionRef<OperatorPtr(const OperatorPtr&)> regroup) {
  const Aggregate& aggregate = *totals->As<Aggregate>();
  const bool has_filter = totals->input()->As<Filter>() != nullptr;
  const OperatorPtr& join = has_filter ? totals->input()->input() : totals->input();
  const OperatorPtr& rows = join->input(side);
  const Values& sets = *join->input(1 - side)->As<Values>();
  const auto is_number = [](const auto& set) { return IsInteger(set[0]); };
  if (sets.columns.size() != 1 || !std::ranges::all_of(sets.rows, is_number)) return totals;

  const Values first{sets.columns, {sets.rows[0]}};
  const Values others{sets.columns, {sets.rows.begin() + 1, sets.rows.end()}};
  const auto only_first_reads = [&,
                                 coarser = SpecializedFor(others, aggregate)](const Column& key) {
    return KeysRead(aggregate, key) && !KeysRead(coarser, key);
  };
  if (std::ranges::none_of(rows->columns(), only_first_reads)) return totals;
  const bool is_right =
      // Unless a key tells the sets apart, one group may have rows of both branches.
      context.Guard("sets-apart",
                    std::ranges::count(aggregate.keys, MakeColumnRef(sets.columns[0]),
                                       &ProjectItem::expr) > 0 &&
                        std::ranges::count(others.rows, sets.rows[0]) == 0,
                    totals.get()) &&
      // The first set's groups now come before all others, which a STRING_AGG above would show.
      context.Guard("unpinned", totals->order() == Order::kArbitrary, totals.get()) &&
      // A LIMIT above may stop before the branch whose sum overflows.
      context.Guard("cannot-fail", !CanFail(*totals), totals.get());
  if (!is_right) return totals;

  Ref ref{fmt::format("__parts_{}", ++context.names().shared_inputs), {}, rows};
  for (const Column& column : rows->columns()) ref.items.push_back({column, column});
  const auto branch_for = [&](const Values& some) {
    std::vector<OperatorPtr> inputs(2);
    inputs[side] = rows->With(ref, {});
    inputs[1 - side] = join->input(1 - side)->WithPayload(some);
    OperatorPtr pairs = join->WithInputs(std::move(inputs));
    if (has_filter) pairs = totals->input()->WithInputs({pairs});
    return CopyOf(totals->With(SpecializedFor(some, aggregate), {pairs}), context.names().columns);
  };
  const OperatorPtr left = branch_for(first);
  const OperatorPtr plain = branch_for(others);
  const OperatorPtr right = regroup(plain);
  if (right == plain) return totals;
  SetOp both{SetKind::kUnionAll};
  for (size_t i = 0; i < totals->columns().size(); ++i) {
    both.items.push_back({totals->columns()[i],
                          {MakeColumnRef(left->columns()[i]), MakeColumnRef(right->columns()[i])}});
  }
  return totals->With(With{ref.name}, {rows, totals->With(std::move(both), {left, right})});
}

}  // namespace qe
