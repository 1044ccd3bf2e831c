// Lets the planner try conditions on a table's sample, by running them on the vectorized engine.
#pragma once

#include "engine/storage/table.h"

namespace qe {

// The same table, whose statistics have Measurements of their own. No row is read yet.
Table Measurable(const Table& table);

}  // namespace qe
