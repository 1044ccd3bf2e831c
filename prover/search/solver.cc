#include "prover/search/solver.h"

#include "prover/encoding/counted_solver.h"
#include "prover/encoding/database.h"
#include "prover/encoding/difference.h"

#include "engine/base/text.h"

namespace qe::prover {
namespace {

// One bound's search. It throws Unencodable if it can neither find a counterexample nor rule one
// out.
class BoundedSearch {
 public:
  BoundedSearch(z3::context& z3, const Question& question, size_t rows, size_t& steps_left)
      : problem_(z3),
        database_(problem_, question.tables, rows, question.facts),
        differs_(EncodeDifference(problem_, question, database_.tables())),
        steps_left_(steps_left) {}

  std::optional<fuzz::Database> Run(const fuzz::DatabaseGenerator& generator, Judge& judge) {
    constexpr size_t kFreeRounds = 12;
    constexpr size_t kAllRounds = 50;
    CountedSolver solver(problem_.z3(), steps_left_);
    solver.Add(differs_);
    solver.Add(Not(Any(problem_.z3(), problem_.cuts())));
    solver.Add(problem_.assumptions());
    std::set<std::string> misjudged;
    bool is_confined = false;
    for (size_t round = 0; round < kAllRounds; ++round) {
      const std::optional<z3::model> model = solver.FindModel();
      if (!model && is_confined) break;
      if (!model) {
        RequireNoCut();
        return std::nullopt;
      }
      fuzz::Database database = database_.Decode(*model);
      if (judge.Refutes(database)) return database;
      const Terms corrections = problem_.Corrections(*model, misjudged);
      if (corrections.empty() && is_confined) break;
      solver.Add(corrections);
      if (is_confined || (round < kFreeRounds && !corrections.empty())) continue;
      // The solver can dodge corrections for ever, so it now gets only a few values to choose from.
      // That may still find a counterexample, but no longer rules one out.
      solver.Add(database_.DrawsFrom(generator));
      is_confined = true;
    }
    if (misjudged.empty()) misjudged = problem_.NamesOfDeferred();
    throw Unencodable{misjudged.empty()
                          ? "the oracle does not confirm what the solver proposes"
                          : "the solver knows too little of " + Joined(misjudged, ", ")};
  }

 private:
  void RequireNoCut() {
    if (problem_.cuts().empty()) return;
    CountedSolver solver(problem_.z3(), steps_left_);
    solver.Add(Any(problem_.z3(), problem_.cuts()));
    solver.Add(problem_.assumptions());
    if (solver.FindModel()) throw Unencodable{problem_.cut_reason()};
  }

  Problem problem_;
  SymbolicDatabase database_;
  Term differs_;
  size_t& steps_left_;
};

}  // namespace

SolverResult Solve(const Question& question, const Effort& effort,
                   const fuzz::DatabaseGenerator& generator, Judge& judge) {
  SolverResult result{.reason = "the solver was given no rows"};
  // With a context of its own, a verdict cannot depend on the questions before it.
  z3::context z3;
  size_t steps_left = effort.solver_steps;
  try {
    for (size_t rows = 1; rows <= effort.most_rows && !result.found; ++rows) {
      judge.Renew();
      result.found = BoundedSearch(z3, question, rows, steps_left).Run(generator, judge);
      if (!result.found) result.bound = rows;
    }
  } catch (const Unencodable& stop) {
    result.reason = stop.reason;
  }
  return result;
}

}  // namespace qe::prover
