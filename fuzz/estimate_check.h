// The check that a stricter query never gets a larger estimate.
#pragma once

#include <optional>
#include <string>

#include "engine/optimizer/cost/cost_model.h"

namespace qe::fuzz {

// Drops conjuncts from the plan's filters and inner joins, one at a time. That can only add rows,
// to the operator itself and to those above it that pass rows on. Reports the first of them for
// which the model expects fewer. Estimates from samples are held to this only while each table is
// joined by inner joins on one key.
std::optional<std::string> CheckStricterIsNoLarger(const OperatorPtr& plan, const CostModel& model);

}  // namespace qe::fuzz
