#include "engine/promql/expr_binder.h"

#include <algorithm>
#include <utility>

#include "engine/base/overloaded.h"
#include "engine/plan/properties/properties.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

Bound BindAs(Kind kind, const ast::Expr& expr, std::string_view user, BindContext& context) {
  Bound bound = BindExpr(expr, context);
  if (bound.kind() == kind) return bound;
  std::string hint;
  if (kind == Kind::kRangeVector && bound.kind() == Kind::kInstantVector) {
    hint = expr.As<ast::Selector>() != nullptr ? "add a range, as in [5m]"
                                               : "make it a subquery, as in [5m:]";
  }
  throw Error(ErrorCategory::kBind,
              fmt::format("{} takes {} here, and not {}", user, NameOf(kind), NameOf(bound.kind())),
              expr.span, hint);
}

}  // namespace

RequestTimes BindContext::FixTimes() {
  request.is_fixed = true;
  if (!request.times) request.times = {series->newest, series->newest, 0};
  return *request.times;
}

Position BindContext::PositionOf(Span span) const {
  const std::string_view before = text.substr(query_begin, span.begin - query_begin);
  return {static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<uint32_t>(before.size() - before.rfind('\n'))};
}

void BindContext::RequireExperimental(std::string_view name, Span span) const {
  if (options.features.experimental_functions) return;
  throw Error(ErrorCategory::kUnsupported, fmt::format("{} is experimental, and not enabled", name),
              span, "add --enable-feature promql-experimental-functions");
}

std::string_view NameOf(Kind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"a scalar", "a string", "an instant vector",
                                                      "a range vector"};
  return kNames[static_cast<size_t>(kind)];
}

Kind Bound::kind() const {
  if (op == nullptr) return value->type() == kVarchar ? Kind::kString : Kind::kScalar;
  return op->properties().kind == ResultKind::kRangeVector ? Kind::kRangeVector
                                                           : Kind::kInstantVector;
}

Bound BindExpr(const ast::Expr& expr, BindContext& context) {
  return std::visit(
      Overloaded{
          [&](const ast::Number& number) {
            return Bound{.value = Number(number.value, expr.span)};
          },
          [&](const ast::String& string) {
            if (!FitsInLabel(string.text))
              FailUnsupported(expr.span, "a string that is not UTF-8, or holds a NUL,");
            return Bound{.value = Text(string.text, expr.span)};
          },
          [&](const ast::Selector&) { return Bound{BindSelector(expr, context)}; },
          [&](const ast::PromqlSubquery&) { return Bound{BindSubquery(expr, context)}; },
          [&](const ast::Unary&) { return BindUnary(expr, context); },
          [&](const ast::Binary&) { return BindBinary(expr, context); },
          [&](const ast::Call& call) {
            return ast::IsAggregation(call.name) ? Bound{BindAggregation(expr, context)}
                                                 : BindCall(expr, context);
          },
      },
      expr.node);
}

OperatorPtr BindVector(const ast::Expr& expr, std::string_view user, BindContext& context) {
  return BindAs(Kind::kInstantVector, expr, user, context).op;
}

OperatorPtr BindHistograms(const ast::Expr& expr, std::string_view user, bool uses_only_totals,
                           BindContext& context) {
  const bool outer = std::exchange(context.uses_only_totals, uses_only_totals);
  OperatorPtr vector = BindVector(expr, user, context);
  context.uses_only_totals = outer;
  return vector;
}

OperatorPtr BindRangeVector(const ast::Expr& expr, std::string_view user, BindContext& context) {
  return BindAs(Kind::kRangeVector, expr, user, context).op;
}

ScalarExpr BindScalar(const ast::Expr& expr, std::string_view user, BindContext& context) {
  return *BindAs(Kind::kScalar, expr, user, context).value;
}

std::string BindString(const ast::Expr& expr, std::string_view user, BindContext& context) {
  return BindAs(Kind::kString, expr, user, context).value->AsLiteral()->string();
}

std::string BindLabelName(const ast::Expr& expr, std::string_view role, BindContext& context) {
  const auto* name = expr.As<ast::String>();
  if (name != nullptr && (name->text.empty() || !FitsInLabel(name->text)))
    Fail(ErrorCategory::kRuntime, expr.span, "invalid {} {}", role, QuoteString(name->text));
  return BindString(expr, fmt::format("a {}", role), context);
}

}  // namespace qe::promql
