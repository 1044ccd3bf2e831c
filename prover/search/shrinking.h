// Makes a database as small and plain as it can be.
#pragma once

#include "prover/search/judge.h"

namespace qe::prover {

using StillWanted = absl::FunctionRef<bool(const fuzz::Database&)>;

// Removes rows, many at a time at first, for as long as the database is still wanted.
void RemoveRows(fuzz::Database& database, StillWanted is_wanted);

// Removes rows and simplifies values of a counterexample, within the judge's budget.
void Shrink(fuzz::Database& database, Judge& judge);

}  // namespace qe::prover
