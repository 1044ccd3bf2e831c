// The one question that the tools here ask: is there a database on which two plans differ?
//
// qe-equiv asks it of two queries, qe-plan --prove of a plan before and after a rule, and qe-check
// of one query with its ties broken in two ways.
#pragma once

#include <optional>
#include <string>

#include "engine/optimizer/premises.h"
#include "engine/storage/table.h"

namespace qe::prover {

enum class Sameness : uint8_t {
  // Row order counts as far as a last ORDER BY fixes it, and a last LIMIT may take any rows that
  // SQL allows.
  kAsPromised,
  kSequence,   // The same rows in the same order.
  kEqualBags,  // Rows that compare equal, in any order.
};

struct Question {
  // Their columns pair by position, and each pair is held alike.
  OperatorPtr first;
  OperatorPtr second;
  Tables tables;  // Their definitions, and rows to try.
  Sameness sameness = Sameness::kAsPromised;
  bool counts_errors = true;  // Whether an error differs from an answer.
  // Whether a difference must be more than qe's way of breaking a tie inside the plans.
  bool allows_any_tie = false;
  Premises facts;  // Observed facts that a database must keep, beside the tables' constraints.
};

// All of it is counted, and none of it timed, so that a verdict repeats.
struct Effort {
  size_t tries = 0;         // Random databases.
  size_t aimed_tries = 0;   // Large ones, grown to the sizes that the plans mention.
  size_t most_rows = 0;     // Of each table, for the solver.
  size_t solver_steps = 0;  // In Z3's own unit, for all bounds together.
  size_t seed = 0;
};

// The oracle has run both plans on these tables, and seen them differ.
struct Counterexample {
  Tables tables;
  std::string diff;  // - for the first plan's answer, + for the second's.
  bool is_of_error = false;
  std::optional<int64_t> now;  // The time at which they differ, if they read the clock.
};

struct Verdict {
  enum class Kind : uint8_t { kDiffer, kProved, kBounded, kUnknown };

  Kind kind = Kind::kUnknown;
  // No database with up to so many rows a table is a counterexample. Beside a counterexample that
  // is of an error, none gives two different answers.
  size_t bound = 0;
  std::string reason;  // Why it is unknown, or why there is no need of a counterexample.
  std::optional<Counterexample> counterexample;
};

// As the tools print it: differ, proved, bounded or unknown.
std::string_view NameOf(Verdict::Kind kind);

// Tries random rows, the tables' own, large ones, and then the solver. It never says kProved.
Verdict Decide(const Question& question, const Effort& effort);

}  // namespace qe::prover
