// Where a join's keys on one side can spare the other side work.
#pragma once

#include <vector>

#include "engine/physical/physical_plan.h"

namespace qe {

// A Scan that may skip the rows whose `column` is none of the values that a join's key has.
struct KeyTarget {
  size_t key;
  const PhysicalOperator* scan;
  size_t column;  // Among the Scan's.
};

// Finds the Scans in the join's input on that `side` that the other side's keys can filter. There
// are none unless it is a hash join.
std::vector<KeyTarget> KeyTargetsOf(const PhysicalOperator& join, size_t side);

// Returns null unless `op` builds a hash table of rows.
const physical::HashJoin* HashJoinOf(const PhysicalOperator& op);

}  // namespace qe
