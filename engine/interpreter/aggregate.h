// What an aggregate function means.
#pragma once

#include <span>

#include "engine/plan/operator.h"

namespace qe::oracle {

// `arguments` are one group's, in input order and without the NULLs.
Value Aggregated(const AggregateCall& call, std::span<const Value> arguments);

}  // namespace qe::oracle
