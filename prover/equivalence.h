// qe-equiv's question: do two queries give the same answer on all data?
#pragma once

#include "prover/question.h"

#include "engine/session/query.h"

namespace qe::prover {

// Throws an `input` error if the queries define one table in two ways.
Verdict CompareQueries(const Query& first, const Query& second, const Effort& effort,
                       bool counts_errors);

}  // namespace qe::prover
