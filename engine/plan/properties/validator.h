// The one check of a plan's kinds, scopes and types.
#pragma once

#include "engine/base/error.h"
#include "engine/plan/model/subplan.h"

namespace qe {

// Throws at the first node that is malformed. The category says whose fault that is: `bind` for
// a plan that a person wrote, `internal` for one that qe made. `correlation` is for a subplan.
void Validate(const Operator& root, ErrorCategory category = ErrorCategory::kInternal,
              const Correlation& correlation = {});

// The same for one operator, whose inputs and subplans are known to be valid.
void ValidateNode(const Operator& op, ErrorCategory category);

}  // namespace qe
