// qe-fuzz --solver: holds the solver's encoding, and qe-check's `determined`, to the oracle.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"

namespace qe::tools {

// Checks the seeds from `first` through `last`, and of each the queries that are wanted. Prints
// each mismatch and then a summary, and returns the exit status.
int FuzzSolver(uint64_t first, uint64_t last, size_t jobs,
               absl::FunctionRef<bool(uint64_t seed, size_t query)> is_wanted);

}  // namespace qe::tools
