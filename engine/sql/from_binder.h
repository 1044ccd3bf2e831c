// Binds a FROM clause to scans and left-deep joins.
#pragma once

#include "engine/sql/expr_binder.h"

namespace qe::sql {

// Adds the tables to `scope`. Without a FROM clause, the result is one row of no columns.
OperatorPtr BindFrom(const Select& select, BindContext& context, Scope& scope);

}  // namespace qe::sql
