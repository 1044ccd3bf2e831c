#include "engine/optimizer/unnesting/summary.h"

#include <optional>
#include <string>
#include <utility>

#include "engine/functions/registry.h"
#include "engine/optimizer/unnesting/correlation.h"
#include "engine/optimizer/unnesting/lifter.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

// SELECT e FROM ... HAVING p, without GROUP BY. Taking e out leaves its errors where they were.
std::optional<Summary> OfOwnAggregate(const Subplan& subplan) {
  ScalarExpr value = MakeColumnRef(subplan.column());
  OperatorPtr op = subplan.root;
  for (; op->As<Aggregate>() == nullptr; op = OperatorPtr(op->input())) {
    if (!SubplansOf(*op).empty()) return std::nullopt;
    if (op->As<Project>() != nullptr && (op == subplan.root || OnlyPicksColumns(*op))) {
      value = Inlined(value, op->As<Project>()->items);
    } else if (op->As<Filter>() != nullptr && !CanFail(*op)) {
      value = MakeIf(MakeConnective(expr::kAnd, ConjunctsOf(*op), op->span()), value);
    } else {
      return std::nullopt;
    }
  }
  if (!op->As<Aggregate>()->keys.empty()) return std::nullopt;
  std::vector<ProjectItem> results;
  for (const AggregateCall& call : op->As<Aggregate>()->calls)
    results.push_back({call.output, ValueOrEmpty(call, call.output)});
  return Summary{op, Inlined(value, results), true};
}

Summary Total(const Subplan& subplan, std::vector<AggregateCall> calls, ScalarExpr value) {
  return {MakeOperator(Aggregate{{}, std::move(calls)}, {subplan.root}, subplan.span),
          std::move(value), true};
}

AggregateCall CountRows(const Subplan& subplan, ColumnMint& mint) {
  return {mint.New("", "__rows", kBigint), AggregateFunction::kCountRows, MakeBoolean(true),
          subplan.span};
}

Summary OfScalar(const Subplan& subplan, ColumnMint& mint) {
  if (std::optional<Summary> summary = OfOwnAggregate(subplan)) return *std::move(summary);
  const ScalarExpr column = MakeColumnRef(subplan.column(), subplan.span);
  if (subplan.root->properties().max_rows <= 1) return {subplan.root, column, false};
  const AggregateCall count = CountRows(subplan, mint);
  const AggregateCall only{mint.New("", "__value", column.type()), AggregateFunction::kOnly, column,
                           subplan.span};
  const std::vector<ScalarExpr> args = {
      MakeLiteral(Value::String(std::to_string(subplan.position)), kVarchar),
      MakeColumnRef(count.output)};
  const ScalarExpr check =
      MakeApplication(*FindFunction("single_row", TypesOf(args)), args, subplan.span);
  return Total(subplan, {count, only}, MakeIf(check, MakeColumnRef(only.output, subplan.span)));
}

Summary OfExists(const Subplan& subplan, ColumnMint& mint) {
  const AggregateCall count = CountRows(subplan, mint);
  return Total(subplan, {count},
               MakeCondition(expr::Compare{CompareOp::kGreater},
                             {ValueOrEmpty(count, count.output), MakeInteger(0)}, subplan.span));
}

// The OR of the comparisons is their maximum, with NULL between FALSE and TRUE.
Summary OfAny(const ScalarExpr& any, ColumnMint& mint) {
  constexpr int kUnknown = 1;
  constexpr int kTrue = 2;
  const expr::Subquery& subquery = *any.As<expr::Subquery>();
  const Subplan& subplan = *subquery.plan;
  const Span span = any.span();
  const ScalarExpr comparison =
      MakeCondition(expr::Compare{subquery.op},
                    {SeenFromInside(any.arg(0)), MakeColumnRef(subplan.column())}, span);
  const ScalarExpr is_unknown = MakeCondition(expr::IsNull{false}, {comparison}, span);
  const AggregateCall best{
      mint.New("", "__match", kBigint), AggregateFunction::kMax,
      MakeIf(comparison, MakeInteger(kTrue), MakeIf(is_unknown, MakeInteger(kUnknown))), span};
  const auto is = [&](int level) {
    return MakeCondition(expr::Compare{CompareOp::kEqual},
                         {MakeColumnRef(best.output), MakeInteger(level)}, span);
  };
  return Total(subplan, {best},
               {expr::Case{},
                {is(kTrue), MakeBoolean(true), is(kUnknown), MakeLiteral(Value(), kBoolean),
                 MakeBoolean(false)},
                kBoolean,
                span});
}

}  // namespace

Summary Summarize(const ScalarExpr& subquery, ColumnMint& mint) {
  const Subplan& subplan = *subquery.As<expr::Subquery>()->plan;
  if (subplan.kind == SubqueryKind::kScalar) return OfScalar(subplan, mint);
  Summary summary =
      subplan.kind == SubqueryKind::kExists ? OfExists(subplan, mint) : OfAny(subquery, mint);
  if (subquery.As<expr::Subquery>()->negated)
    summary.value = MakeCondition(expr::Not{}, {summary.value}, subquery.span());
  return summary;
}

}  // namespace qe
