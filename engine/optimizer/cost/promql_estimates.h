// Estimates for PromQL's own operators, the same in both cost models. They count the series at one
// step, since every alternative has the same steps.
#pragma once

#include "engine/optimizer/cost/cost_model.h"

namespace qe {

Estimate EstimatePromql(const Promql& op, std::span<const Estimate* const> inputs);

}  // namespace qe
