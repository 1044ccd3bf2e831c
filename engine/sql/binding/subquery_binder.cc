#include "engine/sql/binding/subquery_binder.h"

#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/query_binder.h"

namespace qe::sql {
namespace {

// Converts IN's operand and the subquery's one column so that they compare. The conversion joins
// the plan's own Project where there is one, which keeps the shape that decorrelation looks for.
OperatorPtr Comparable(ScalarExpr& operand, const OperatorPtr& root, BindContext& context,
                       Span span) {
  const Column& column = root->columns()[0];
  const auto* project = root->As<Project>();
  std::vector sides = {
      operand, project != nullptr ? project->items[0].expr : context.columns.Read(column, span)};
  MakeComparable(sides, span);
  operand = sides[0];
  if (sides[1].type() == column.type() && !NeedsCanonicalForm(column.type())) return root;
  Project converted{
      {{context.columns.New(column.binding(), column.name(), sides[1].type()), sides[1]}}};
  return root->With(std::move(converted), project != nullptr ? root->inputs() : std::vector{root});
}

// Whether the plan is SELECT NULL with no clause: it has one row, and cannot fail.
bool IsBareNull(const Operator& root) {
  const auto* project = root.As<Project>();
  if (project == nullptr || !IsNullLiteral(project->items[0].expr)) return false;
  const auto* values = root.inputs()[0]->As<Values>();
  return values != nullptr && values->columns.empty() && values->rows.size() == 1;
}

}  // namespace

ScalarExpr BindSubquery(const ExprBinder& binder, const Expr& expr, SubqueryKind kind, bool negated,
                        CompareOp op) {
  const Select& select = *expr.subquery;
  binder.context().nesting.CountSubquery(select.parentheses);
  std::optional<ScalarExpr> operand;
  if (kind == SubqueryKind::kIn) operand = binder.Bind(expr.args[0]);
  OperatorPtr root =
      BindQuery(select, binder.context(), {&binder.scope(), binder.clause().takes_aggregates}).plan;
  if (kind != SubqueryKind::kExists && root->columns().size() != 1) {
    Fail(ErrorCategory::kBind, select.parentheses, "{} subquery must have one column, not {}",
         operand ? "an IN" : "a scalar", root->columns().size());
  }
  // A subquery that selects a bare NULL becomes a NULL literal, since only a literal takes any
  // type.
  if (kind == SubqueryKind::kScalar && IsBareNull(*root))
    return MakeLiteral(Value(), root->columns()[0].type(), expr.span);
  if (operand) root = Comparable(*operand, root, binder.context(), expr.span);
  const Span span = select.parentheses;
  return MakeSubquery(
      {MakeSubplan({kind, root, OuterReferences(*root), span.begin, span}), negated, op},
      std::move(operand), expr.span);
}

}  // namespace qe::sql
