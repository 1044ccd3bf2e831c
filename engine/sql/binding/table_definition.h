// Binds the columns and constraints of CREATE TABLE. A DEFAULT or a CHECK is kept as SQL, and bound
// again wherever it is used.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// Throws if the name is a view's.
TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog);
// The ordinals of the named columns, or of all columns if there are no names.
std::vector<size_t> ResolveColumns(const std::vector<Name>& names, const TableSchema& table);

// Adds the defaults, keys and checks of `create` to `table`, whose last columns are those of
// `create`.
void BindConstraints(const CreateTable& create, TableSchema& table, Catalog& catalog);
// Checks that `value` can be the column's default, and returns it as SQL.
std::string DefaultSql(const Expr& value, const ColumnDefinition& column, Catalog& catalog);
// One of the table's checks, with a new name for the column at `ordinal`.
std::string WithColumnRenamed(std::string_view check, const TableSchema& table, size_t ordinal,
                              const Name& name);

// What INSERT gives a column that it leaves out. Every node has `span`.
ScalarExpr DefaultOf(const ColumnDefinition& column, Span span, BindContext& context);

}  // namespace qe::sql
