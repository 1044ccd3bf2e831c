// Binds the columns and constraints of CREATE TABLE. A DEFAULT or a CHECK is kept as SQL, and bound
// again wherever it is used.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// Throws if the name is a view's.
TableSchemaPtr ResolveTable(const Name& name, Catalog& catalog);
// The ordinals of the named columns, or of all columns if there are no names.
std::vector<size_t> ResolveColumns(const std::vector<Name>& names, const TableSchema& table);

// Adds the defaults, keys and checks of `create` to `table`, which has its columns.
void BindConstraints(const CreateTable& create, TableSchema& table, Catalog& catalog);

// What INSERT gives a column that it leaves out. Every node has `span`.
ScalarExpr DefaultOf(const ColumnDefinition& column, Span span, BindContext& context);

}  // namespace qe::sql
