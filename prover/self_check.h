// Tests the prover as the fuzzer tests an engine.
//
// The encoding is built for unknown rows as always. Then the rows are fixed, and what the solver
// makes of the query must be what the oracle gives. And a query that is called determined must give
// equal rows after its tables are shuffled, and with its ties broken in other ways.
#pragma once

#include <memory>

#include "engine/session/query.h"

namespace z3 {
class context;
}

namespace qe::prover {

class SelfCheck {
 public:
  struct Result {
    std::string outcome;   // A few words to count by.
    std::string mismatch;  // Whole lines, if there is one.
  };

  explicit SelfCheck(uint64_t seed);
  ~SelfCheck();

  std::vector<Result> Run(const Query& query);

 private:
  uint64_t seed_;
  std::unique_ptr<z3::context> z3_;
};

}  // namespace qe::prover
