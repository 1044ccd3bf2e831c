#include "engine/sql/binding/sample_binder.h"

#include "engine/base/error.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {
namespace {

ScalarExpr BindPercentage(const ExprBinder& binder, const Expr& size) {
  ScalarExpr percent = binder.BindConstant(size, "a sample's size");
  if (!IsNumeric(percent.type()) ||
      !Fold(binder.Expand("$1 BETWEEN 0 AND 100", {percent}, size.span)).AsLiteral()->is_true())
    Fail(ErrorCategory::kBind, size.span, "a sample's percentage must be from 0 to 100");
  return percent;
}

ScalarExpr BindDraw(const ExprBinder& binder, const Sample& sample, const ScalarExpr& row) {
  BindContext& context = binder.context();
  // With a seed of its own, a sample does not depend on the rest of the statement.
  const std::optional<int64_t> seed =
      sample.seed ? binder.BindInteger(*sample.seed, "a seed") : std::nullopt;
  const int64_t call = seed ? -1 : context.syntax.NumberOfRandomCall(sample.size);
  return CallFunction(
      "draw", {MakeInteger(seed.value_or(context.options.random_seed)), MakeInteger(call), row},
      sample.size.span);
}

}  // namespace

OperatorPtr Sampled(const OperatorPtr& input, const Sample& sample, BindContext& context) {
  const Span span = sample.size.span;
  const Scope no_columns;
  const ExprBinder binder(no_columns, context, {"a sample"});
  OperatorPtr plan = input;
  const auto push = [&](Operator::Payload payload, Order order = Order::kArbitrary) {
    plan = MakeBound(std::move(payload), {plan}, span, order);
  };
  const Column number = context.columns.New("", "row", kBigint);
  push(Window{{MakeRankingCall(Ranking::kRowNumber, number, span)}});
  const ScalarExpr draw = BindDraw(binder, sample, MakeColumnRef(number, span));

  switch (sample.kind) {
    case SampleKind::kChance:
      push(Filter{
          {{binder.Expand("$1 * 100 < $2", {draw, BindPercentage(binder, sample.size)}, span)}}});
      break;
    case SampleKind::kRows: {
      const std::optional<int64_t> rows = binder.BindInteger(sample.size, "a sample's size");
      if (rows.value_or(-1) < 0)
        Fail(ErrorCategory::kBind, span, "a sample's size must be 0 or more");
      const Column drawn = context.columns.New("", "draw", kDouble);
      Project project{PassThrough(plan->columns())};
      project.items.push_back({drawn, draw});
      push(std::move(project));
      push(Sort{{{MakeColumnRef(drawn, span)}}}, Order::kRequired);
      push(Limit{*rows}, Order::kRequired);
      push(Sort{{{MakeColumnRef(number, span)}}}, Order::kRequired);
      break;
    }
    case SampleKind::kShare: {
      const Column place = context.columns.New("", "place", kBigint);
      const Column rows = context.columns.New("", "rows", kBigint);
      WindowCall ranking = MakeRankingCall(Ranking::kRowNumber, place, span);
      ranking.order = {{draw}};
      push(Window{{ranking, {{rows, AggregateFunction::kCountRows, MakeBoolean(true), span}}}});
      const ScalarExpr percent = Convert(BindPercentage(binder, sample.size), kDouble);
      // The number of rows is rounded to the nearest.
      push(Filter{{{binder.Expand("$1 * 100 - 50 <= $2 * $3",
                                  {MakeColumnRef(place, span), MakeColumnRef(rows, span), percent},
                                  span)}}});
      break;
    }
  }
  push(Project{PassThrough(input->columns())});
  return plan;
}

}  // namespace qe::sql
