// Plans, as terms. docs/internals/solver.md gives the tour.
#pragma once

#include "prover/encoding/context.h"

namespace qe::prover {

// What the oracle's Interpret gives, for any rows that the tables may have.
Relation EncodePlan(Problem& problem, const Operator& root, const SymbolicTables& tables);

// A scalar subplan fails if it has several rows.
Relation EncodeSubplan(const Subplan& subplan, const Context& context);

}  // namespace qe::prover
