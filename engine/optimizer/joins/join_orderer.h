// Orders every region of a plan, and moves outer joins out from between regions.
#pragma once

#include "engine/optimizer/joins/join_region.h"

namespace qe {

// The same rows in any order, if `may_move` refuses each operator that can fail and is not a top.
OperatorPtr OrderAllJoins(const OperatorPtr& root, const CostModel& cost_model, MayEnter may_move);

// How many the best order has, whatever the pins, which PinnedJoinOrderRule gets around.
size_t FewestCrossProducts(const OperatorPtr& plan, const CostModel& cost_model);

}  // namespace qe
