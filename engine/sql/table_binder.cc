// The statements that define and fill tables.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/binder.h"
#include "engine/sql/coercion.h"
#include "engine/sql/expr_binder.h"

namespace qe::sql {
namespace {

std::vector<size_t> ResolveColumns(const std::vector<Name>& names, const TableSchema& table) {
  std::vector<std::string> declared;
  declared.reserve(table.columns.size());
  for (const ColumnDefinition& column : table.columns) declared.push_back(column.name);
  std::vector<size_t> ordinals;
  for (const Name& name : names) {
    const size_t ordinal = ResolveName(name, declared, "column");
    if (std::ranges::count(ordinals, ordinal) > 0) {
      Fail(ErrorCategory::kBind, name.span, "duplicate column '{}'", name.text);
    }
    ordinals.push_back(ordinal);
  }
  return ordinals;
}

}  // namespace

TableSchema BindCreateTable(const CreateTable& create) {
  TableSchema table{create.name.text};
  std::set<std::string> taken;
  for (const ColumnSpec& column : create.columns) {
    if (!taken.insert(Lowercase(column.name.text)).second) {
      Fail(ErrorCategory::kBind, column.name.span, "duplicate column '{}'", column.name.text);
    }
    table.columns.push_back({column.name.text, column.type, column.not_null});
  }
  if (table.columns.empty()) Fail(ErrorCategory::kBind, create.name.span, "a table needs a column");
  for (const KeySpec& key : create.keys) {
    table.unique_keys.push_back(ResolveColumns(key.columns, table));
    for (const size_t ordinal : table.unique_keys.back())
      table.columns[ordinal].not_null |= key.primary;
  }
  return table;
}

BoundInsert BindInsert(const Insert& insert, Catalog& catalog) {
  const TableSchemaPtr table = ResolveTable(insert.table, catalog);
  std::vector<size_t> ordinals = ResolveColumns(insert.columns, *table);
  if (ordinals.empty()) {
    ordinals.resize(table->columns.size());
    std::iota(ordinals.begin(), ordinals.end(), 0);
  }

  BindContext context{catalog};
  Values values;
  std::vector<ScalarExpr> nulls;
  for (const ColumnDefinition& column : table->columns) {
    values.columns.push_back(context.mint.New("", column.name, column.type.Computed()));
    nulls.push_back(MakeLiteral(Value(), column.type.Computed()));
  }
  const Scope no_columns;
  const ExprBinder binder(no_columns, context, {"VALUES"});
  for (const ValuesRow& row : insert.rows) {
    if (row.cells.size() != ordinals.size()) {
      Fail(ErrorCategory::kBind, row.span, "expected {} values, found {}", ordinals.size(),
           row.cells.size());
    }
    std::vector<ScalarExpr>& cells = values.rows.emplace_back(nulls);
    for (size_t i = 0; i < ordinals.size(); ++i) {
      const ColumnDefinition& column = table->columns[ordinals[i]];
      cells[ordinals[i]] = ConvertForColumn(binder.Bind(row.cells[i]), column.type, column.name);
    }
  }
  return {table, MakeOperator(std::move(values), {}, insert.table.span)};
}

}  // namespace qe::sql
