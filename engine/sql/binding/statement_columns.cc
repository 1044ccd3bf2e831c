#include "engine/sql/binding/statement_columns.h"

#include <utility>

#include "engine/sql/binding/coercion.h"

namespace qe::sql {

Column StatementColumns::Define(std::string binding, std::string name, const ScalarExpr& expr) {
  Column column = New(std::move(binding), std::move(name), expr.type());
  if (IsNullLiteral(expr)) MarkAsNull(column);
  return column;
}

ScalarExpr StatementColumns::Read(const Column& column, Span span, int outer_depth) const {
  if (bare_nulls_.contains(column.id())) return MakeLiteral(Value(), column.type(), span);
  return WithDefaultZone({expr::ColumnRef{column, outer_depth}, {}, column.type(), span},
                         session_zone_);
}

ScalarExpr StatementColumns::ReadFor(DataType type, const Relation& query, size_t index) const {
  const Field& field = query.fields[index];
  const auto* project = query.plan->As<Project>();
  if (project != nullptr && type != kVarchar && IsStringLiteral(project->items[index].expr))
    return project->items[index].expr;
  return Read(field.column, field.span);
}

}  // namespace qe::sql
