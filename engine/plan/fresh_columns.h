// Copies of a plan that can stand beside the original.
#pragma once

#include "engine/plan/subplan.h"

namespace qe {

// An equal subquery whose operators define columns of new ids. Its own subplans keep theirs.
ScalarExpr WithFreshColumns(const ScalarExpr& subquery, ColumnMint& mint);

}  // namespace qe
