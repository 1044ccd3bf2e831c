// PromQL's comparisons, under which a NaN equals nothing.
#pragma once

#include "engine/functions/comparison.h"
#include "engine/functions/function.h"

namespace qe::vectorized {

// Writes a 0 or a 1 for each row.
void CompareFloats(CompareOp op, KernelArgument left, KernelArgument right, size_t rows,
                   uint8_t* out);

}  // namespace qe::vectorized
