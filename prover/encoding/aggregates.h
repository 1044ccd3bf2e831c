// Aggregate calls, as terms.
#pragma once

#include "prover/encoding/context.h"

namespace qe::prover {

// What one slot gives to a call.
struct Contribution {
  Term counts;
  Cell argument;
  Cell second;
  Cells order;
  Term fails;
};

// The result counts if the call's filter passes the row, whether that is present or not.
Contribution ContributionOf(const AggregateCall& call, const InputCells& input);

// `precedes` is the input order of the contributions.
Computed EncodeAggregate(Problem& problem, const AggregateCall& call,
                         std::vector<Contribution> contributions, const Precedes& precedes,
                         bool checks_each_step = true);

}  // namespace qe::prover
