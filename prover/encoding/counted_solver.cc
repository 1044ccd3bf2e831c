#include "prover/encoding/counted_solver.h"

#include <algorithm>

#include "prover/encoding/problem.h"

#include "engine/base/watch.h"

namespace qe::prover {

CountedSolver::CountedSolver(z3::context& z3, size_t& steps_left)
    : solver_(z3, z3::solver::simple()), steps_left_(steps_left) {
  solver_.set("ctrl_c", false);  // Ctrl-C is for the tool to handle.
}

void CountedSolver::Add(const Terms& facts) {
  for (const Term& fact : facts) Add(fact);
}

uint64_t CountedSolver::StepsSoFar() const {
  const z3::stats statistics = solver_.statistics();
  for (unsigned i = 0; i < statistics.size(); ++i) {
    if (statistics.key(i) != "rlimit count") continue;
    return statistics.is_uint(i) ? statistics.uint_value(i)
                                 : static_cast<uint64_t>(statistics.double_value(i));
  }
  return 0;
}

std::optional<z3::model> CountedSolver::FindModel() {
  Checkpoint();
  z3::check_result result = z3::unknown;
  if (steps_left_ > 0) {
    const uint64_t before = StepsSoFar();
    solver_.set("rlimit", static_cast<unsigned>(std::min<size_t>(steps_left_, UINT32_MAX)));
    result = solver_.check();
    steps_left_ -= std::min<uint64_t>(StepsSoFar() - before, steps_left_);
  }
  if (result == z3::unknown) {
    throw Unencodable{steps_left_ == 0 ? "the solver has used up its steps"
                                       : "the solver cannot settle the arithmetic"};
  }
  return result == z3::sat ? std::optional(solver_.get_model()) : std::nullopt;
}

}  // namespace qe::prover
