#include "engine/sql/context.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/plan/properties.h"
#include "engine/sql/coercion.h"

namespace qe::sql {

OperatorPtr BindContext::Make(Operator::Payload payload, std::vector<OperatorPtr> inputs, Span span,
                              Order order) {
  OperatorPtr op = MakeOperator(std::move(payload), std::move(inputs), span, order);
  if (op->properties().depth > kMaxBoundDepth) {
    Fail(ErrorCategory::kLimit, span, "a query's plan may be at most {} operators deep",
         kMaxBoundDepth);
  }
  return op;
}

Column BindContext::Define(std::string binding, std::string name, const ScalarExpr& expr) {
  Column column = mint.New(std::move(binding), std::move(name), expr.type());
  if (IsNullLiteral(expr)) null_columns.insert(column.id());
  return column;
}

void BindContext::Declare(DeclaredKey key) {
  const ColumnId first = key.parts[0].id();
  declared_keys[first].push_back(std::move(key));
}

std::span<const DeclaredKey> BindContext::KeysFrom(ColumnId column) const {
  const auto keys = declared_keys.find(column);
  if (keys == declared_keys.end()) return {};
  return keys->second;
}

void BindContext::CarryKeys(std::span<const ProjectItem> items) {
  if (declared_keys.empty()) return;
  std::map<ColumnId, Column> outputs;  // The first that shows each input.
  for (const ProjectItem& item : items) {
    const auto* input = item.expr.As<expr::ColumnRef>();
    if (input != nullptr && input->outer_depth == 0)
      outputs.try_emplace(input->column.id(), item.output);
  }
  const auto shown = [&](const std::vector<Column>& columns) {
    std::vector<Column> found;
    for (const Column& column : columns) {
      if (const auto output = outputs.find(column.id()); output != outputs.end())
        found.push_back(output->second);
    }
    return found;
  };
  std::vector<DeclaredKey> carried;
  for (const auto& [input, output] : outputs) {
    for (const DeclaredKey& key : KeysFrom(input)) {
      std::vector<Column> parts = shown(key.parts);
      if (parts.size() == key.parts.size())
        carried.push_back({std::move(parts), shown(key.decided)});
    }
  }
  for (DeclaredKey& key : carried) Declare(std::move(key));
}

ScalarExpr BindContext::Read(const Column& column, Span span, int outer_depth) const {
  if (null_columns.contains(column.id())) return MakeLiteral(Value(), column.type(), span);
  return {expr::ColumnRef{column, outer_depth}, {}, column.type(), span};
}

ScalarExpr BindContext::ReadFor(DataType type, const Relation& query, size_t index) const {
  const Field& field = query.fields[index];
  const auto* project = query.plan->As<Project>();
  if (project != nullptr && type != kVarchar && IsStringLiteral(project->items[index].expr))
    return project->items[index].expr;
  return Read(field.column, field.span);
}

void BindContext::Reach(int height, Span span) {
  // Above the parser's limit, so that a function's expansion fits too.
  constexpr int kSlack = 20;
  deepest = std::max(deepest, depth + height);
  if (deepest > kMaxNesting + kSlack) {
    Fail(ErrorCategory::kLimit, span, "expressions and queries may nest at most {} deep",
         kMaxNesting);
  }
}

}  // namespace qe::sql
