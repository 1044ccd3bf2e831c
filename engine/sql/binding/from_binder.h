// Binds a FROM clause to scans, derived tables and left-deep joins.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// Without items, the result is one row of no columns.
Relation BindFrom(const std::vector<FromItem>& from, Span span, BindContext& context,
                  Scope::Enclosing enclosing);
Relation BindTableRef(const TableRef& table, BindContext& context, Scope::Enclosing enclosing);

Relation ScanOf(const TableSchemaPtr& table, const std::string& binding, Span span,
                BindContext& context);

}  // namespace qe::sql
