// Binds a FROM clause to scans and left-deep joins.
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/plan/operator.h"
#include "engine/sql/ast.h"
#include "engine/sql/scope.h"

namespace qe::sql {

// Adds the tables to `scope`. Without a FROM clause, the result is one row of no columns.
OperatorPtr BindFrom(const Select& select, Catalog& catalog, ColumnMint& mint, Scope& scope);

}  // namespace qe::sql
