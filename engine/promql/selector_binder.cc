// Whatever chooses samples by time: selectors, subqueries, their durations, and info().
#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/promql/expr_binder.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

double Compute(std::string_view name, double a, double b, Span span) {
  if ((name == "/" || name == "%") && b == 0)
    Fail(ErrorCategory::kBind, span, "{} by zero", name == "/" ? "division" : "modulo");
  const ScalarExpr call = Apply(name, {Number(a, span), Number(b, span)}, span);
  Value result;
  call.AsApplication()->function->Apply(SignatureOf(call),
                                        std::array{Value::Double(a), Value::Double(b)}, result);
  return result.real();
}

// The parser has seen to it that `expr` is a duration.
double Seconds(const ast::Expr& expr, BindContext& context) {
  if (const auto* number = expr.As<ast::Number>()) return number->value;
  if (expr.operands.empty()) return RequestValue(Lowercase(expr.As<ast::Call>()->name), context);
  const double first = Seconds(*expr.operands[0], context);
  if (const auto* unary = expr.As<ast::Unary>()) return unary->negates ? -first : first;
  const auto* call = expr.As<ast::Call>();
  return Compute(call != nullptr ? Lowercase(call->name) : expr.As<ast::Binary>()->op->symbol,
                 first, Seconds(*expr.operands[1], context), expr.span);
}

int64_t Millis(const ast::Expr& expr, BindContext& context) {
  const double seconds = Seconds(expr, context);
  const std::optional<int64_t> nearest = MillisOf(seconds);
  if (!nearest) Fail(ErrorCategory::kBind, expr.span, "this duration is out of range");
  // It is truncated, but 1.001 must not lose its last digit to binary fractions.
  const double excess = std::abs(SecondsOf(*nearest)) - std::abs(seconds);
  return excess < 1e-9 ? *nearest : *nearest - (seconds < 0 ? -1 : 1);
}

int64_t PositiveMillis(const ast::Expr& expr, BindContext& context) {
  const int64_t millis = Millis(expr, context);
  if (millis <= 0) Fail(ErrorCategory::kBind, expr.span, "duration must be greater than 0");
  return millis;
}

TimeShift ShiftOf(const ast::Modifiers& modifiers, BindContext& context) {
  TimeShift shift{modifiers.offset == nullptr ? 0 : Millis(*modifiers.offset, context)};
  if (!modifiers.at) return shift;
  if (const auto* anchor = std::get_if<ast::Modifiers::Anchor>(&*modifiers.at)) {
    const RequestTimes times = context.FixTimes();
    shift.at = *anchor == ast::Modifiers::Anchor::kStart ? times.start : times.end;
  } else {
    shift.at = std::get<int64_t>(*modifiers.at);
  }
  return shift;
}

OperatorPtr Shifted(const OperatorPtr& input, const TimeShift& shift) {
  return shift == TimeShift{} ? input : MakeNode(shift, {input}, input->span());
}

OperatorPtr Select(std::vector<Matcher> matchers, TimeRange range, Span span,
                   const BindContext& context) {
  return MakeNode(range, {MakeNode(SeriesScan{context.series, std::move(matchers)}, {}, span)},
                  span);
}

// The shifts on the way to the first selector in `expr`, outermost first.
std::optional<std::vector<TimeShift>> ShiftsToSelector(const ast::Expr& expr,
                                                       BindContext& context) {
  std::optional<std::vector<TimeShift>> shifts;
  if (expr.As<ast::Selector>() != nullptr) shifts.emplace();
  for (size_t i = 0; !shifts && i < expr.operands.size(); ++i)
    shifts = ShiftsToSelector(*expr.operands[i], context);
  if (shifts && expr.modifiers() != nullptr)
    shifts->insert(shifts->begin(), ShiftOf(*expr.modifiers(), context));
  return shifts;
}

InfoEnrich EnrichmentOf(const ast::Expr& call) {
  InfoEnrich info;
  if (call.operands.size() == 2) {
    const ast::Expr& argument = *call.operands[1];
    const auto* selector = argument.As<ast::Selector>();
    if (selector == nullptr || !selector->name.empty() || selector->range != nullptr ||
        selector->modifiers.at || selector->modifiers.offset != nullptr) {
      Fail(ErrorCategory::kBind, argument.span, "info takes only label matchers here");
    }
    for (const Matcher& matcher : selector->matchers)
      (matcher.label() == kMetricName ? info.names : info.data).push_back(matcher);
  }
  if (info.names.empty()) {
    info.names.emplace_back(std::string(kMetricName), MatchOp::kEqual, "target_info");
  } else if (std::ranges::all_of(info.names, &Matcher::is_negative)) {
    info.names.emplace_back(std::string(kMetricName), MatchOp::kMatches, ".+_info");
  }
  return info;
}

}  // namespace

double RequestValue(std::string_view name, BindContext& context) {
  const auto [start, end, step] = context.FixTimes();
  if (name == "start" || name == "end") return SecondsOf(name == "start" ? start : end);
  return SecondsOf(name == "step" ? step : end - start);
}

OperatorPtr BindSelector(const ast::Expr& selector, BindContext& context,
                         TimeRange::Kind instant_kind) {
  const auto& [name, written, range, extension, modifiers] = *selector.As<ast::Selector>();
  std::vector<Matcher> matchers = written;
  if (!name.empty())
    matchers.emplace(matchers.begin(), std::string(kMetricName), MatchOp::kEqual, name);
  TimeRange window{instant_kind, context.options.lookback};
  if (range != nullptr) {
    window = {TimeRange::Kind::kRange, PositiveMillis(*range, context), extension};
    if (extension != Extension::kNone) window.lookback = context.options.lookback;
  } else if (extension == Extension::kSmoothed && instant_kind == TimeRange::Kind::kInstant) {
    window.kind = TimeRange::Kind::kInterpolated;
    window.position = context.PositionOf(selector.span);
  }
  return Shifted(Select(std::move(matchers), window, selector.span, context),
                 ShiftOf(modifiers, context));
}

OperatorPtr BindSubquery(const ast::Expr& subquery, BindContext& context) {
  const auto& [range, step, modifiers] = *subquery.As<ast::PromqlSubquery>();
  OperatorPtr input = BindHistograms(*subquery.operands[0], "a subquery", false, context);
  const PromqlSubquery grid{PositiveMillis(*range, context), step == nullptr
                                                                 ? context.options.subquery_step
                                                                 : PositiveMillis(*step, context)};
  return Shifted(MakeNode(grid, {std::move(input)}, subquery.span), ShiftOf(modifiers, context));
}

// The info series are read as of the time that the argument's first selector reads.
OperatorPtr BindInfo(const ast::Expr& call, BindContext& context) {
  OperatorPtr input = BindVector(*call.operands[0], "info", context);
  InfoEnrich info = EnrichmentOf(call);
  std::vector<Matcher> matchers = info.names;
  matchers.insert(matchers.end(), info.data.begin(), info.data.end());
  OperatorPtr infos =
      Select(std::move(matchers), {TimeRange::Kind::kInfoTimestamp, context.options.lookback},
             call.span, context);
  std::vector<TimeShift> shifts =
      ShiftsToSelector(*call.operands[0], context).value_or(std::vector<TimeShift>());
  for (; !shifts.empty(); shifts.pop_back()) infos = Shifted(infos, shifts.back());
  return MakeNode(std::move(info), {std::move(input), std::move(infos)}, call.span);
}

}  // namespace qe::promql
