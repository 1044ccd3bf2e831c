#include "engine/sql/binding/promql_call_binder.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/types/interval.h"
#include "engine/types/metric_text.h"

namespace qe::sql {
namespace {

constexpr int64_t kNanosPerMilli = 1'000'000;

// A TIMESTAMP is in UTC, as is the result's column `time`.
int64_t MillisOfTime(const ScalarExpr& time) {
  const DataType type = time.type();
  if (type == kVarchar) {
    if (const std::optional<int64_t> millis = ParseInstant(time.AsLiteral()->string()))
      return *millis;
  }
  const bool is_timestamp = TraitsOf(type.kind).is_timestamp;
  if (!is_timestamp && !Converts(time, TypeKind::kTimestamp))
    Fail(ErrorCategory::kBind, time.span(), "this argument must be a timestamp, not {}",
         NameOf(type));
  const Int128 ticks = (is_timestamp ? time : Convert(time, kTimestamp)).AsLiteral()->integer();
  const int64_t per_milli = CountsNanoseconds(type) ? kNanosPerMilli : 1000;
  return static_cast<int64_t>(ticks / per_milli - (ticks % per_milli < 0 ? 1 : 0));
}

int64_t MillisOfStep(const ScalarExpr& step) {
  Int128 millis = 0;
  if (step.type() == kVarchar) millis = ParseDuration(step.AsLiteral()->string()).value_or(0);
  if (step.type() == kInterval) {
    const Interval interval = Interval::Unpack(step.AsLiteral()->integer());
    if (interval.months == 0) millis = interval.time() / kNanosPerMilli;
  }
  if (millis <= 0 || millis > kMaxMillis) {
    Fail(ErrorCategory::kBind, step.span(),
         "a step is a positive duration without months, such as '1m' or INTERVAL '1 minute'");
  }
  return static_cast<int64_t>(millis);
}

}  // namespace

bool IsPromqlCall(const TableRef& table) { return EqualsIgnoringCase(table.name.text, "promql"); }

PromqlCall BindPromqlCall(const TableRef& call, BindContext& context) {
  const Span span = call.name.span;
  if (call.with_ordinality) FailUnsupported(span, "WITH ORDINALITY after anything but UNNEST");
  const size_t count = call.args.size();
  if (count != 1 && count != 2 && count != 4) {
    Fail(ErrorCategory::kBind, span,
         "promql takes a query, and then perhaps a time, or a start, an end and a step");
  }
  const Scope no_columns({}, {});
  const ExprBinder binder(no_columns, context, {"a table function"});
  std::vector<ScalarExpr> args;
  for (const Expr& argument : call.args) {
    args.push_back(binder.BindConstant(argument, "an argument of promql"));
    if (args.back().AsLiteral()->is_null())
      Fail(ErrorCategory::kBind, argument.span, "an argument of promql cannot be NULL");
  }
  if (args[0].type() != kVarchar)
    Fail(ErrorCategory::kBind, args[0].span(), "the query must be text, not {}",
         NameOf(args[0].type()));

  PromqlCall bound{args[0].AsLiteral()->string()};
  if (count == 1) return bound;
  bound.start = MillisOfTime(args[1]);
  bound.end = count == 2 ? *bound.start : MillisOfTime(args[2]);
  if (bound.end < *bound.start)
    Fail(ErrorCategory::kBind, args[2].span(), "the end is before the start");
  if (count == 4) bound.step = MillisOfStep(args[3]);
  return bound;
}

}  // namespace qe::sql
