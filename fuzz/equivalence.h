// Looks for a small database on which two queries differ.
#pragma once

#include <set>

#include "engine/session/query.h"

namespace qe::fuzz {

struct Counterexample {
  Tables tables;     // Reduced.
  std::string diff;  // - for the first query's answer, + for the second's.
};

struct SearchResult {
  std::optional<Counterexample> found;
  size_t compared = 0;  // Databases, leaving aside those on which both queries raise an error.
  std::set<std::string>
      never_filled;  // Tables for which no row was found that keeps the constraints.
};

// Tries `tries` random databases that keep the constraints, and then the tables' own rows. Row
// order counts as far as an ORDER BY fixes it, and an error counts against an answer. The queries'
// columns must have the same types.
SearchResult FindCounterexample(const Query& first, const Query& second, size_t tries,
                                uint64_t seed);

}  // namespace qe::fuzz
