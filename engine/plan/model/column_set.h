// Which columns are needed where.
#pragma once

#include <set>

#include "engine/plan/model/subplan.h"

namespace qe {

// Use it only to test membership: it is ordered by id, and no decision may depend on that.
using ColumnSet = std::set<ColumnId>;

ColumnSet AllColumnsOf(const Operator& op);

// The output columns of the subplan that its owner reads. EXISTS reads none.
ColumnSet ColumnsNeededOf(const Subplan& subplan);

// What `op` needs of its input on that `side`, if its parent needs `needed`.
ColumnSet ColumnsNeededBelow(const Operator& op, size_t side, const ColumnSet& needed);

}  // namespace qe
