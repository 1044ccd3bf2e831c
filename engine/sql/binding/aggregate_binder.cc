#include "engine/sql/binding/aggregate_binder.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"

namespace qe::sql {
namespace {

using enum AggregateFunction;

std::optional<AggregateFunction> FunctionNamed(const std::string& name) {
  if (name == "median") return kPercentile;
  if (name == "qe_only") return kOnly;
  if (name == "any_value") return kFirstValue;
  if (name == "regr_count" || name == "approx_distinct") return kCount;
  const std::optional<AggregateFunction> function = AggregateNamed(name);
  return function == kOnly ? std::nullopt : function;
}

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

ScalarExpr Converted(const ScalarExpr& argument, std::optional<TypeKind> parameter,
                     const Expr& call) {
  if (!parameter) return argument;
  if (!Converts(argument, *parameter)) {
    Fail(ErrorCategory::kBind, call.span, "{} needs {}, not {}", Uppercase(call.text),
         parameter == TypeKind::kDouble ? "a number" : "a " + NameOf(DataType{*parameter}),
         NameOf(argument.type()));
  }
  return Convert(argument, {*parameter});
}

// Leaves out the rows where `value` is NULL. It runs only on the rows that the filter keeps.
void SkipNulls(AggregateCall& call, const ScalarExpr& value) {
  const ScalarExpr present = MakeCondition(expr::IsNull{true}, {value}, value.span());
  call.filter = call.filter ? MakeIf(*call.filter, present) : present;
}

void CheckSecondArgument(const AggregateCall& call) {
  const Value* value = call.second->AsLiteral();
  if (value == nullptr)
    FailUnsupported(
        call.second->span(),
        fmt::format("{} with a second argument that is not constant", NameOf(call.function)));
  if (call.function == kPercentile &&
      (value->is_null() || !(value->real() >= 0 && value->real() <= 1))) {
    Fail(ErrorCategory::kBind, call.second->span(), "a percentile must be from 0 to 1");
  }
}

}  // namespace

bool IsAggregate(const std::string& name) { return FunctionNamed(name).has_value(); }

AggregateCall BindAggregateCall(const ExprBinder& binder, const std::string& name,
                                const Expr& expr) {
  const CallClauses none;
  const CallClauses& clauses = expr.clauses != nullptr ? *expr.clauses : none;
  const AggregateContract& contract = ContractOf(*FunctionNamed(name));
  // The percentile of an order: PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY x).
  const bool is_of_order = name == "percentile_cont" && !clauses.order_by.empty();
  if ((clauses.within_group && !is_of_order) || (is_of_order && clauses.order_by.size() > 1)) {
    Fail(ErrorCategory::kBind, expr.span, "only PERCENTILE_CONT takes WITHIN GROUP, with one key");
  }
  const size_t arity = name == "regr_count" || (contract.second && name != "median") ? 2 : 1;
  const bool counts_rows =
      name == "count" && !clauses.distinct &&
      (expr.args.empty() || (expr.args.size() == 1 && expr.args[0].kind == ExprKind::kStar &&
                             expr.args[0].names.empty()));
  if (!counts_rows)
    RequireArguments(expr, is_of_order ? 1 : arity,
                     name == "count"        ? SIZE_MAX
                     : clauses.within_group ? 1
                                            : arity);
  std::vector<ScalarExpr> args =
      counts_rows ? std::vector{MakeBoolean(true, expr.span)} : binder.BindEach(expr.args);
  std::vector<SortKey> order = binder.BindOrder(clauses.order_by);
  if (name == "median") args.push_back(MakeLiteral(Value::Double(0.5), kDouble, expr.span));
  if (is_of_order && args.size() == 1) args.insert(args.begin(), order[0].expr);
  if (is_of_order && order[0].descending)
    args[1] = binder.Expand("1 - $1", {args[1]}, args[1].span());

  const ScalarExpr argument = Converted(contract.function == kStringAgg ? ToText(args[0]) : args[0],
                                        contract.parameter, expr);
  const std::optional<DataType> type = ResultType(contract.function, argument.type());
  if (!type)
    Fail(ErrorCategory::kBind, expr.span, "{} needs a number, not {}", contract.name,
         NameOf(argument.type()));
  AggregateCall call{binder.context().columns.New("", binder.Spell(expr), *type),
                     counts_rows ? kCountRows : contract.function, argument, expr.span};
  if (contract.second) call.second = Fold(Converted(args[1], contract.second, expr));
  if (contract.second_is_constant) CheckSecondArgument(call);
  if (clauses.filter) call.filter = RequireBoolean(binder.Bind(*clauses.filter), "FILTER");
  for (size_t i = 1; i < args.size() && call.function == kCount; ++i) SkipNulls(call, args[i]);
  if (contract.family == AggregateFamily::kPositional &&
      (clauses.ignores_nulls || name == "any_value"))
    SkipNulls(call, argument);
  if (clauses.distinct && args.size() > 1 && !contract.observes_order &&
      !contract.second_is_constant) {
    FailUnsupported(expr.span, "DISTINCT in an aggregate of pairs");
  }
  call.distinct = clauses.distinct || name == "approx_distinct";
  if (contract.observes_order) call.order = std::move(order);
  return call;
}

ScalarExpr BindAggregate(const ExprBinder& binder, const std::string& name, const Expr& expr) {
  const Clause inside{.name = "an aggregate's argument",
                      .calls = binder.clause().calls,
                      .items_before = binder.clause().items_before};
  const AggregateCall call = BindAggregateCall(binder.In(inside), name, expr);
  // In standard SQL such a call aggregates the outer query's rows, where that query allows it.
  if (const int depth = NearestDepth(call).value_or(0); binder.scope().TakesAggregatesAt(depth)) {
    FailUnsupported(expr.span, "an aggregate of only an outer query's columns");
  }
  if (!binder.clause().takes_aggregates) {
    Fail(ErrorCategory::kBind, expr.span, "an aggregate is not allowed in {}",
         binder.clause().name);
  }
  return MakeColumnRef(binder.clause().calls->Add(call), expr.span);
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
