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
  // Annotations cite a parameter that can be out of range, and otherwise the vector.
  const Position of_parameter = context.PositionOf(parameter.span);
  if (aggregation != nullptr) {
    GroupAggregate aggregate{aggregation, grouping};
    if (aggregation->histograms != Aggregation::Histograms::kCounted)
      aggregate.position = of_parameter;
    aggregate.checks_resets = context.uses_only_totals && (name == "sum" || name == "avg");
    return MakeNode(std::move(aggregate), {input}, call.span, arguments);
  }
  if (name.starts_with("limit")) {
    const bool by_ratio = name == "limit_ratio";
    return MakeNode(SeriesSample{by_ratio, grouping, by_ratio ? of_parameter : Position()}, {input},
                    call.span, arguments);
  }
  return MakeNode(GroupLimit{grouping, context.PositionOf(call.operands[1]->span)},
                  {Sorted(input, {ValueRef()}, name == "topk", call.span)}, call.span, arguments);
}

}  // namespace qe::promql
