// Which columns are needed where.
#pragma once

#include <set>

#include "engine/plan/model/subplan.h"

namespace qe {

// For membership only: its order is that of the ids.
using ColumnSet = std::set<ColumnId>;

ColumnSet AllColumnsOf(const Operator& op);

// EXISTS needs none.
ColumnSet ColumnsNeededOf(const Subplan& subplan);

// What `op` needs of its input on that `side`, if its parent needs `needed`.
ColumnSet ColumnsNeededBelow(const Operator& op, size_t side, const ColumnSet& needed);

}  // namespace qe
