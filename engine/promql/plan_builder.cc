// The operators and expressions that the binder puts plans together from.
#include "engine/functions/registry.h"
#include "engine/promql/expr_binder.h"

namespace qe::promql {

OperatorPtr MakeNode(decltype(Node::payload) payload, std::vector<OperatorPtr> inputs, Span span,
                     std::vector<ScalarExpr> arguments) {
  return MakeOperator(MakePayload({std::move(payload)}, std::move(arguments)), std::move(inputs),
                      span);
}

ScalarExpr LabelsRef() { return MakeColumnRef(LabelsColumn()); }
ScalarExpr ValueRef() { return MakeColumnRef(ValueColumn()); }

ScalarExpr Number(double value, Span span) {
  return MakeLiteral(Value::Double(value), kDouble, span);
}

ScalarExpr Text(std::string text, Span span) {
  return MakeLiteral(Value::String(std::move(text)), kVarchar, span);
}

ScalarExpr EvalTimestamp(Span span) { return {expr::EvalTimestamp{}, {}, kDouble, span}; }

ScalarExpr Apply(std::string_view name, std::vector<ScalarExpr> arguments, Span span) {
  const Function* function = FindFunction(name, TypesOf(arguments), ExprSemantics::kPromql);
  Check(function != nullptr, "the binder applies registered functions");
  return MakeApplication(*function, std::move(arguments), span);
}

ScalarExpr Comparison(CompareOp op, ScalarExpr left, ScalarExpr right, Span span) {
  return MakeCondition(expr::Compare{op, ExprSemantics::kPromql},
                       {std::move(left), std::move(right)}, span);
}

OperatorPtr Relabelled(const OperatorPtr& input, ScalarExpr labels, Span span) {
  return MakeOperator(MakeProject(std::move(labels), ValueRef()), {input}, span);
}

OperatorPtr Revalued(const OperatorPtr& input, ScalarExpr value, const BindContext& context,
                     Span span) {
  const char* rename = context.dropping() == Naming::kMark ? "mark_name" : "drop_name";
  return MakeOperator(MakeProject(Apply(rename, {LabelsRef()}, span), std::move(value)), {input},
                      span);
}

OperatorPtr Filtered(const OperatorPtr& input, ScalarExpr condition, Span span) {
  return MakeOperator(Filter{{{std::move(condition)}}}, {input}, span);
}

OperatorPtr Sorted(const OperatorPtr& input, std::vector<ScalarExpr> keys, bool descending,
                   Span span) {
  Sort sort;
  sort.keys.reserve(keys.size());
  for (ScalarExpr& key : keys) sort.keys.push_back({std::move(key), descending, descending});
  return MakeOperator(std::move(sort), {input}, span);
}

}  // namespace qe::promql
