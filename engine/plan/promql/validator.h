// The part of the validator that knows PromQL's result kinds.
#pragma once

#include "engine/base/error.h"
#include "engine/plan/model/operator.h"

namespace qe::promql {

// Checks one operator, whose inputs must be valid and whose expressions must be well typed.
void ValidateKinds(const Operator& op, ErrorCategory category);

}  // namespace qe::promql
