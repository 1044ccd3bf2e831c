// Which operators a LIMIT can read a prefix through.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe {

// Whether `op` hands on the rows of its first input one by one, as a filter or a projection does.
bool StreamsFirstInput(const Operator& op);

}  // namespace qe
