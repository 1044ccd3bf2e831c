#include "engine/sql/binding/generate_series_binder.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/types/interval.h"

namespace qe::sql {
namespace {

ScalarExpr SeriesArgument(const ScalarExpr& expr, DataType type) {
  if (!Converts(expr, type.kind))
    Fail(ErrorCategory::kBind, expr.span(), "this argument must be {}, not {}", NameOf(type),
         NameOf(expr.type()));
  return Convert(expr, type);
}

// Months have no fixed length, so this counts them, and adds each count to the start.
OperatorPtr MonthlySeries(const GenerateSeries& series, int32_t months, const ExprBinder& binder,
                          BindContext& context, Span span) {
  const Column count = context.columns.New("", "months", kBigint);
  const ScalarExpr span_in_months = binder.Expand(
      "(year($2) - year($1)) * 12 + month($2) - month($1)", {series.start, series.stop}, span);
  OperatorPtr plan = MakeBound(
      GenerateSeries{count, MakeInteger(0, span), span_in_months, months, true}, {}, span);
  const ScalarExpr value =
      binder.Expand("$1 + $2 * INTERVAL '1 month'", {series.start, MakeColumnRef(count)}, span);
  plan = MakeBound(Project{{{series.output, value}}}, {plan}, span);
  const std::string within =
      fmt::format("$1 {}{} $2", months > 0 ? '<' : '>', series.includes_stop ? "=" : "");
  return MakeBound(
      Filter{{{binder.Expand(within, {MakeColumnRef(series.output), series.stop}, span)}}}, {plan},
      span);
}

}  // namespace

Relation BindGenerateSeries(const TableRef& call, const std::string& binding, BindContext& context,
                            Scope::Enclosing enclosing) {
  const Span span = call.name.span;
  const std::string name = Lowercase(call.name.text);
  if (name != "generate_series" && name != "range") FailUnsupported(span, "table function " + name);
  if (call.with_ordinality) FailUnsupported(span, "WITH ORDINALITY after anything but UNNEST");
  const std::vector<Expr>& args = call.args;
  if (args.empty() || args.size() > 3)
    Fail(ErrorCategory::kBind, span, "{} takes a stop, or a start, a stop and perhaps a step",
         name);

  const Scope no_columns({}, enclosing);
  const ExprBinder binder(no_columns, context, {"a table function"});
  const ScalarExpr start = args.size() > 1 ? binder.Bind(args[0]) : MakeInteger(0, span);
  const ScalarExpr stop = binder.Bind(args[args.size() > 1 ? 1 : 0]);
  const ScalarExpr given_step =
      args.size() > 2 ? binder.BindConstant(args[2], "a step") : MakeInteger(1, span);
  const bool counts =
      IsNumeric(start.type()) && IsNumeric(stop.type()) && IsNumeric(given_step.type());
  const DataType type = counts ? kBigint : kTimestamp;
  if (!counts && args.size() < 3)
    Fail(ErrorCategory::kBind, span,
         "a series of anything but integers needs an interval as its step");
  // A GenerateSeries counts microseconds in no zone, so other times come from a list.
  const auto is_plain = [](const ScalarExpr& end) {
    return !IsZoned(end.type()) && !CountsNanoseconds(end.type());
  };
  const Value* given = given_step.AsLiteral();
  const bool has_nanoseconds = given_step.type() == kInterval && !given->is_null() &&
                               Interval::Unpack(given->integer()).nanos % kNanosPerMicro != 0;
  if (!is_plain(start) || !is_plain(stop) || has_nanoseconds) {
    const ScalarExpr list =
        CallFunction(name,
                     {has_nanoseconds && is_plain(start) ? Convert(start, kTimestampNs) : start,
                      stop, given_step},
                     span);
    const Column value = context.columns.New(binding, "value", list.type().element());
    return {MakeBound(Unnest{{{value, list}}}, {MakeBound(Values{.rows = {{}}}, {}, span)}, span),
            {{binding, "value", value, span}}};
  }
  const Value step = *SeriesArgument(given_step, counts ? kBigint : kInterval).AsLiteral();

  GenerateSeries series{context.columns.New(binding, "value", type), SeriesArgument(start, type),
                        SeriesArgument(stop, type), 1, name != "range"};
  const std::vector<Field> fields = {{binding, "value", series.output, span}};
  if (step.is_null()) return {MakeBound(Values{{series.output}}, {}, span), fields};
  const Interval interval = counts ? Interval{} : Interval::Unpack(step.integer());
  const Int128 length = counts ? step.integer() : interval.time() / kNanosPerMicro;
  if (interval.months != 0 && length != 0)
    FailUnsupported(given_step.span(), "a step of both months and days");
  if (interval.months != 0)
    return {MonthlySeries(series, interval.months, binder, context, span), fields};
  if (length == 0) Fail(ErrorCategory::kBind, given_step.span(), "a series cannot step by 0");
  series.step = static_cast<int64_t>(std::clamp(length, kInt64Range.min, kInt64Range.max));
  return {MakeBound(std::move(series), {}, span), fields};
}

}  // namespace qe::sql
