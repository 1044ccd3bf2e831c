// Binds a whole query, wherever it stands.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// The plan's columns are the fields, in their order. `itself` names the query in a WITH RECURSIVE.
Relation BindQuery(const Select& select, BindContext& context, Scope::Enclosing enclosing,
                   VisibleTable* itself = nullptr);

// The cells of each row, in their own types. Throws unless each row has `width` of them. A cell may
// be DEFAULT only if there are `defaults`, one for each place.
std::vector<std::vector<ScalarExpr>> BindRows(const std::vector<ValuesRow>& rows, size_t width,
                                              BindContext& context, Scope::Enclosing enclosing,
                                              std::span<const ScalarExpr> defaults = {});

// Completes a statement's plan: adds its shared WITH tables, validates it, and sets its pins.
OperatorPtr Finished(const OperatorPtr& root, BindContext& context);

}  // namespace qe::sql
