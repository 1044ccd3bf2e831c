// The part of ExprBinder that binds calls: of scalar functions, aggregates and window functions.
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/coercion.h"
#include "engine/sql/expr_binder.h"

namespace qe::sql {
namespace {

// How many subqueries out the nearest column that `expr` reads is. Empty if it reads none.
std::optional<int> NearestDepth(const ScalarExpr& expr) {
  if (const auto* ref = expr.As<expr::ColumnRef>()) return ref->outer_depth;
  std::optional<int> nearest;
  for (const ScalarExpr& arg : expr.args()) {
    const std::optional<int> depth = NearestDepth(arg);
    if (depth && (!nearest || *depth < *nearest)) nearest = depth;
  }
  return nearest;
}

Frame FrameOf(const WindowSpec& window) {
  if (window.frame == FrameUnit::kRows) return Frame::Running(qe::FrameUnit::kRows);
  return window.frame || !window.order_by.empty() ? Frame::Running(qe::FrameUnit::kRange) : Frame{};
}

}  // namespace

ScalarExpr ExprBinder::BindCall(const Expr& expr) const {
  if (expr.over != nullptr) return BindWindow(expr);
  if (AggregateNamed(expr.text)) return BindAggregate(expr);
  if (const std::optional<Ranking> ranking = RankingNamed(expr.text)) {
    Fail(ErrorCategory::kBind, expr.span, "{} needs an OVER clause", NameOf(*ranking));
  }
  const std::string name = Lowercase(expr.text);
  std::vector<ScalarExpr> args = BindArgs(expr);
  if (name != "coalesce" || args.empty()) return CallFunction(name, std::move(args), expr.span);
  Unify(args, "COALESCE", expr.span);
  const DataType type = args[0].type();
  return {expr::Coalesce{}, std::move(args), type, expr.span};
}

AggregateCall ExprBinder::BindAggregateCall(const Expr& expr) const {
  AggregateFunction function = *AggregateNamed(expr.text);
  if (expr.args.size() != 1) {
    Fail(ErrorCategory::kBind, expr.span, "{} takes one argument", NameOf(function));
  }
  const Expr& written = expr.args[0];
  const bool counts_rows = function == AggregateFunction::kCount &&
                           written.kind == ExprKind::kStar && written.names.empty();
  if (counts_rows) function = AggregateFunction::kCountRows;
  const ScalarExpr argument = counts_rows ? MakeBoolean(true, written.span) : Bind(written);
  const std::optional<DataType> type = ResultType(function, argument.type());
  if (!type) {
    Fail(ErrorCategory::kBind, expr.span, "{} needs a number, not {}", NameOf(function),
         NameOf(argument.type()));
  }
  return {context_.mint.New("", Spell(expr), *type), function, argument, expr.span};
}

ScalarExpr ExprBinder::BindAggregate(const Expr& expr) const {
  const AggregateCall call = In({"an aggregate's argument"}).BindAggregateCall(expr);
  // In standard SQL such a call aggregates the outer query's rows, where that query allows it.
  if (const int depth = NearestDepth(call.argument).value_or(0); scope_.TakesAggregatesAt(depth)) {
    FailUnsupported(expr.span, "an aggregate of only an outer query's columns");
  }
  if (clause_.aggregates == nullptr) {
    Fail(ErrorCategory::kBind, expr.span, "an aggregate is not allowed in {}", clause_.name);
  }
  for (const AggregateCall& known : *clause_.aggregates) {
    if (known.function == call.function && known.argument == call.argument) {
      return MakeColumnRef(known.output, expr.span);
    }
  }
  clause_.aggregates->push_back(call);
  return MakeColumnRef(call.output, expr.span);
}

WindowCall ExprBinder::BindWindowFunction(const Expr& expr) const {
  if (AggregateNamed(expr.text)) {
    return {.aggregate = BindAggregateCall(expr), .frame = FrameOf(*expr.over)};
  }
  const std::optional<Ranking> ranking = RankingNamed(expr.text);
  if (!ranking) {
    const std::vector<std::string> names = {"row_number", "rank", "dense_rank", "count",
                                            "sum",        "avg",  "min",        "max"};
    throw Error(ErrorCategory::kUnsupported,
                fmt::format("window function {} is not supported", Lowercase(expr.text)), expr.span,
                Suggest(expr.text, names));
  }
  if (!expr.args.empty()) {
    Fail(ErrorCategory::kBind, expr.span, "{} takes no arguments", NameOf(*ranking));
  }
  return MakeRankingCall(*ranking, context_.mint.New("", Spell(expr), kBigint), expr.span);
}

ScalarExpr ExprBinder::BindWindow(const Expr& expr) const {
  if (clause_.windows == nullptr) {
    Fail(ErrorCategory::kBind, expr.span, "a window function is not allowed in {}", clause_.name);
  }
  const ExprBinder inside = In({"a window function's arguments or keys", clause_.aggregates});
  WindowCall call = inside.BindWindowFunction(expr);
  for (const Expr& key : expr.over->partition_by) call.partition.push_back(inside.Bind(key));
  for (const OrderItem& item : expr.over->order_by) {
    call.order.push_back(SortKeyOf(item, inside.Bind(item.expr)));
  }
  for (const WindowCall& known : *clause_.windows) {
    WindowCall renamed = call;
    renamed.aggregate.output = known.aggregate.output;
    if (renamed == known) return MakeColumnRef(known.aggregate.output, expr.span);
  }
  clause_.windows->push_back(call);
  return MakeColumnRef(call.aggregate.output, expr.span);
}

}  // namespace qe::sql
