// Z3, with a budget of steps.
#pragma once

#include "prover/encoding/terms.h"

namespace qe::prover {

class CountedSolver {
 public:
  // What it spends is taken off `steps_left`, which must outlive it.
  CountedSolver(z3::context& z3, size_t& steps_left);

  void Add(const Term& fact) { solver_.add(fact); }
  void Add(const Terms& facts);

  // Empty if no model satisfies all that was added. Throws Unencodable if the solver cannot tell.
  std::optional<z3::model> FindModel();

 private:
  uint64_t StepsSoFar() const;

  z3::solver solver_;
  size_t& steps_left_;
};

}  // namespace qe::prover
