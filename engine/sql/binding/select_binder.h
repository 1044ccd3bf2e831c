// Binds one SELECT, from its FROM clause through its LIMIT.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// `input` has the rows and the names of its FROM clause.
Relation BindClauses(const Select& select, Relation input, BindContext& context,
                     Scope::Enclosing enclosing);

}  // namespace qe::sql
