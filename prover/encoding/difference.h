// The statement that two plans give different answers.
#pragma once

#include "prover/encoding/context.h"
#include "prover/question.h"

namespace qe::prover {

// It holds on each database on which a Judge would see a difference.
Term EncodeDifference(Problem& problem, const Question& question, const SymbolicTables& tables);

}  // namespace qe::prover
