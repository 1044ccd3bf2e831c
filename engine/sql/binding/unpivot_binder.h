// Binds UNPIVOT, which turns columns into rows.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

Relation BindUnpivot(const Unpivot& unpivot, const Relation& source, Span span,
                     BindContext& context, Scope::Enclosing enclosing);

}  // namespace qe::sql
