// Finds the operators whose rows could come in any order without a change in the query's outcome.
//
// The outcome is the rows, their order, and which error is raised. In
// `SELECT k, SUM(x) FROM a JOIN b USING (id) GROUP BY k ORDER BY k`, no two groups tie in the sort
// and a sum is exact, so the order of the join's rows cannot show. Without the ORDER BY it would,
// since groups come in the order of their first rows.
#pragma once

#include "engine/physical/physical_plan.h"

namespace qe {

// Clears PhysicalOperator::keeps_order below `root` wherever that is safe.
void MarkUnobservedOrder(PhysicalOperator& root);

}  // namespace qe
