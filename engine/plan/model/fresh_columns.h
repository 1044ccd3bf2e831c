// Copies of a plan that can stand beside the original.
#pragma once

#include "engine/plan/model/subplan.h"

namespace qe {

// An equal subquery whose operators define columns of new ids. Its own subplans keep theirs.
ScalarExpr WithFreshColumns(const ScalarExpr& subquery, ColumnMint& mint);

// Whether `op` is small and has no subquery. Without such a limit, copies of plans that hold copies
// would double again and again.
bool IsEasyToCopy(const Operator& op);

// An equal plan, with new ids.
OperatorPtr CopyOf(const OperatorPtr& op, ColumnMint& mint);

}  // namespace qe
