// Asks Z3 for a counterexample, with one row a table, then two, and so on.
#pragma once

#include "prover/search/judge.h"

namespace qe::prover {

struct SolverResult {
  std::optional<fuzz::Database> found;  // The judge has confirmed it.
  size_t bound = 0;                     // There is none with up to so many rows a table.
  std::string reason;                   // Why the bound is no higher, if it is not the effort's.
};

SolverResult Solve(const Question& question, const Effort& effort,
                   const fuzz::DatabaseGenerator& generator, Judge& judge);

}  // namespace qe::prover
