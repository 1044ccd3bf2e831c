// Finds the keys of a grouping that need no hashing, since the other keys determine them.
//
// In `GROUP BY c.id, c.name` over a join, where `id` is a key of table c, rows that agree in `id`
// come from one row of c, and so agree in `name`.
#pragma once

#include <vector>

#include "engine/plan/model/operator.h"

namespace qe {

// An entry for each key. The keys that it marks are columns, and the rest determine them all.
std::vector<bool> FindDeterminedKeys(const std::vector<ProjectItem>& keys, const Operator& input);

}  // namespace qe
