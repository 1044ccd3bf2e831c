#include "engine/sql/binding/aggregate_binder.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/sql/binding/aggregate_forms.h"

namespace qe::sql {
namespace {

// How many subqueries out the nearest column that they read is. Empty if they read none.
std::optional<int> NearestDepth(std::span<const ScalarExpr> exprs) {
  std::optional<int> nearest;
  for (const ScalarExpr& expr : exprs) {
    const auto* ref = expr.As<expr::ColumnRef>();
    const std::optional<int> depth = ref != nullptr ? ref->outer_depth : NearestDepth(expr.args());
    if (depth && (!nearest || *depth < *nearest)) nearest = depth;
  }
  return nearest;
}

std::optional<int> NearestDepth(const AggregateCall& call) {
  std::vector<ScalarExpr> parts = {call.argument};
  for (const std::optional<ScalarExpr>& part : {call.second, call.filter}) {
    if (part) parts.push_back(*part);
  }
  for (const SortKey& key : call.order) parts.push_back(key.expr);
  return NearestDepth(parts);
}

}  // namespace

bool IsAggregate(const std::string& name) { return FindAggregate(name).has_value(); }

ScalarExpr BindAggregate(const ExprBinder& binder, const std::string& name, const Expr& expr) {
  const auto add = [&](const AggregateCall& call) {
    // In standard SQL such a call aggregates the outer query's rows, where that query allows it.
    if (binder.scope().TakesAggregatesAt(NearestDepth(call).value_or(0)))
      FailUnsupported(expr.span, "an aggregate of only an outer query's columns");
    if (!binder.clause().takes_aggregates) {
      Fail(ErrorCategory::kBind, expr.span, "an aggregate is not allowed in {}",
           binder.clause().name);
    }
    return MakeColumnRef(binder.clause().calls->Add(call), expr.span);
  };
  const Clause inside{.name = "an aggregate's argument",
                      .calls = binder.clause().calls,
                      .items_before = binder.clause().items_before};
  return BindAggregateForm(binder.In(inside), *FindAggregate(name), expr, add);
}

ScalarExpr BindGrouping(const ExprBinder& binder, const Expr& expr) {
  constexpr size_t kBits = 63;
  if (!binder.clause().takes_aggregates)
    Fail(ErrorCategory::kBind, expr.span, "GROUPING is not allowed in {}", binder.clause().name);
  if (expr.clauses != nullptr) Fail(ErrorCategory::kBind, expr.span, "GROUPING takes only keys");
  if (expr.args.empty() || expr.args.size() > kBits) {
    Fail(ErrorCategory::kBind, expr.span, "GROUPING takes from 1 to {} keys", kBits);
  }
  std::vector<ScalarExpr> keys = binder
                                     .In({.name = "GROUPING",
                                          .calls = binder.clause().calls,
                                          .sees_aliases = true,
                                          .items_before = binder.clause().items_before})
                                     .BindEach(expr.args);
  std::vector<GroupingCall>& calls = binder.clause().calls->groupings;
  const auto known = std::ranges::find(calls, keys, &GroupingCall::keys);
  if (known != calls.end()) return MakeColumnRef(known->output, expr.span);
  calls.push_back({binder.context().columns.New("", binder.Spell(expr), kBigint), std::move(keys)});
  return MakeColumnRef(calls.back().output, expr.span);
}

}  // namespace qe::sql
