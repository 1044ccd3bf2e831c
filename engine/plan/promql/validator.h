// The part of the validator that knows PromQL's result kinds.
#pragma once

#include "engine/base/error.h"
#include "engine/plan/model/operator.h"

namespace qe::promql {

// For an operator whose inputs are valid, and whose expressions are well typed.
void ValidateKinds(const Operator& op, ErrorCategory category);

}  // namespace qe::promql
