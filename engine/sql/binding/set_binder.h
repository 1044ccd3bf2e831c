// Binds UNION, INTERSECT and EXCEPT, and the UNION of a recursive query.
#pragma once

#include "engine/sql/binding/context.h"

namespace qe::sql {

// If `itself` is given, the last operand of a UNION may read it.
Relation BindSetOperation(std::span<const SetOperand> operands, BindContext& context,
                          Scope::Enclosing enclosing, VisibleTable* itself);

}  // namespace qe::sql
