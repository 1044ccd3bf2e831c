#include "engine/sql/from_binder.h"

#include <utility>

#include "engine/base/error.h"

namespace qe::sql {
namespace {

TableSchemaPtr Open(const TableRef& table, Catalog& catalog) {
  try {
    return table.is_file ? catalog.OpenFile(table.name.text) : ResolveTable(table.name, catalog);
  } catch (const Error& error) {
    throw error.OrAt(table.name.span);
  }
}

OperatorPtr BindFromItem(const FromItem& item, BindContext& context, Scope& scope) {
  // A comma binds more loosely than JOIN, so an ON clause sees only this item's tables.
  Scope joined(scope.enclosing());
  const auto scan = [&](const TableRef& table) {
    Scan payload{Open(table, context.catalog)};
    const Name binding = table.alias.value_or(
        Name{table.is_file ? TableNameOfFile(table.name.text) : payload.table->name, false,
             table.name.span});
    payload.binding = binding.text;
    for (const ColumnDefinition& column : payload.table->columns) {
      payload.ordinals.push_back(payload.columns.size());
      payload.columns.push_back(
          context.mint.New(binding.text, column.name, column.type.Computed()));
    }
    scope.AddTable(binding, payload.columns);
    joined.AddTable(binding, payload.columns);
    return MakeOperator(std::move(payload), {}, table.name.span);
  };

  OperatorPtr plan = scan(item.first);
  for (const JoinClause& clause : item.joins) {
    std::vector<OperatorPtr> inputs = {plan, scan(clause.table)};
    const bool outer = clause.type == JoinType::kLeft || clause.type == JoinType::kRight;
    Join join{outer ? JoinKind::kLeft : JoinKind::kInner};
    if (clause.on) join.predicate = ExprBinder(joined, context, {"ON"}).BindPredicate(*clause.on);
    // `a RIGHT JOIN b` is `b LEFT JOIN a`; the final Project restores the order of columns.
    if (clause.type == JoinType::kRight) std::swap(inputs[0], inputs[1]);
    plan = MakeOperator(std::move(join), std::move(inputs), clause.span);
  }
  return plan;
}

}  // namespace

OperatorPtr BindFrom(const Select& select, BindContext& context, Scope& scope) {
  OperatorPtr plan;
  for (const FromItem& item : select.from) {
    OperatorPtr next = BindFromItem(item, context, scope);
    plan = plan == nullptr
               ? next
               : MakeOperator(Join{JoinKind::kInner}, {plan, next}, item.first.name.span);
  }
  return plan != nullptr ? plan : MakeOperator(Values{.rows = {{}}}, {}, select.span);
}

}  // namespace qe::sql
