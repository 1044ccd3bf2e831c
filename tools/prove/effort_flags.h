// The options that set how hard a search for a counterexample tries.
#pragma once

#include "prover/question.h"

#include "tools/shared/command_line.h"

namespace qe::tools {

// The help gives the present values of `effort` as the defaults.
void AddEffortFlags(CommandLine& command_line, prover::Effort& effort);

// "1 row a table", "2 rows a table" and so on.
std::string RowsATable(size_t bound);

}  // namespace qe::tools
