// Orders every region of a plan, and moves outer joins out from between regions.
#pragma once

#include "engine/optimizer/joins/join_region.h"

namespace qe {

// Returns a plan with the same rows, in any order. `may_move` must refuse each operator that can
// fail, unless it is the top of its region.
OperatorPtr OrderAllJoins(const OperatorPtr& root, const CostModel& cost_model, MayEnter may_move);

// How many cross products remain in the best join order. Pins are ignored, since
// PinnedJoinOrderRule can reorder pinned joins too.
size_t FewestCrossProducts(const OperatorPtr& plan, const CostModel& cost_model);

}  // namespace qe
