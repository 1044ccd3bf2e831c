#include "engine/promql/expr_binder.h"

namespace qe::promql {

OperatorPtr BindAggregation(const ast::Expr& call, BindContext& context) {
  const auto& [name, written] = *call.As<ast::Call>();
  const LabelGrouping grouping = written.value_or(LabelGrouping());
  const Aggregation* aggregation = FindAggregation(name);
  const size_t count = aggregation == nullptr || aggregation->takes_quantile ? 2 : 1;
  CheckArgumentCount(call, count, count);
  if (name.starts_with("limit")) context.RequireExperimental(name, call.span);

  const ast::Expr& parameter = *call.operands[0];
  if (name == "count_values") {
    CountValues values{BindLabelName(parameter, "label name", context), grouping};
    return MakeNode(std::move(values), {BindVector(*call.operands[1], name, context)}, call.span);
  }
  std::vector<ScalarExpr> arguments;
  if (count == 2) arguments.push_back(BindScalar(parameter, name, context));
  const OperatorPtr input = BindVector(*call.operands.back(), name, context);
  const bool warns = name == "quantile" || name == "limit_ratio";
  const Position position = warns ? context.PositionOf(parameter.span) : Position();
  if (aggregation != nullptr)
    return MakeNode(GroupAggregate{aggregation, grouping, position}, {input}, call.span, arguments);
  if (name.starts_with("limit"))
    return MakeNode(SeriesSample{warns, grouping, position}, {input}, call.span, arguments);
  return MakeNode(GroupLimit{grouping}, {Sorted(input, {ValueRef()}, name == "topk", call.span)},
                  call.span, arguments);
}

}  // namespace qe::promql
