// Binds the table functions generate_series and range.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

Relation BindGenerateSeries(const TableRef& call, const std::string& binding, BindContext& context,
                            Scope::Enclosing enclosing);

}  // namespace qe::sql
