// Binds a whole query, wherever it stands.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// The plan's columns are the fields, in their order. `itself` names the query in a WITH RECURSIVE.
Relation BindQuery(const Select& select, BindContext& context, Scope::Enclosing enclosing,
                   VisibleTable* itself = nullptr);

// The cells of each row, in their own types. Throws unless each row has `width` of them.
std::vector<std::vector<ScalarExpr>> BindRows(const std::vector<ValuesRow>& rows, size_t width,
                                              BindContext& context, Scope::Enclosing enclosing);

// Completes a statement's plan: adds its shared WITH tables, validates it, and sets its pins.
OperatorPtr Finished(const OperatorPtr& root, BindContext& context);

}  // namespace qe::sql
