// Sorts an engine's disagreements with the oracle by their likely cause.
//
// A reduced query keeps only what its failure needs, so its features stand for the cause. If an
// engine gets MAX wrong, one failure may reduce to {aggregate/max} and another to {aggregate/max,
// group-by}. The second has all the features of the first, so both count under the first. Failures
// that are errors are grouped by their message instead.
#pragma once

#include "fuzz/against/sql_features.h"
#include "fuzz/reduce/failure.h"

namespace qe::fuzz {

// One query of one seed, with its tables.
struct Disagreement {
  uint64_t seed;
  size_t query;
  std::string script;
};

struct Cause {
  std::string error;     // The start of the engine's message. It is empty for wrong rows.
  SqlFeatures features;  // Of the example.
  Disagreement example;  // Its script is reduced.
  std::string diagnostic;
  size_t count = 1;
  size_t reduced = 1;  // How many of those were reduced to find out that they belong here.

  // Whether a failure with that error, on a query with those features, may have this cause.
  bool Explains(const std::string& other_error, const SqlFeatures& other_features) const;
};

class Causes {
 public:
  // `checker` must outlive this.
  Causes(PeerChecker& checker, OptimizerOptions options);

  // Asks the engine again, many times if the script is reduced, and throws what the engine does.
  void Add(const Disagreement& disagreement);

  // The most frequent comes first.
  std::vector<Cause> Sorted() const;

 private:
  void Merge(Cause cause);

  FailureFinder finder_;
  std::vector<Cause> causes_;
};

}  // namespace qe::fuzz
