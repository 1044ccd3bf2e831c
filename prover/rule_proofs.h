// qe-plan --prove's question: does each application of a rule keep the rows and the errors?
//
// An application is checked by itself, on every small database. The first try assumes no observed
// fact. If that fails, the second assumes those without which the rules would not have fired alike.
#pragma once

#include "prover/question.h"

#include "engine/optimizer/options.h"
#include "engine/session/query.h"

namespace qe::prover {

struct RuleProof {
  size_t number;  // As in qe-plan --trace, from 1. It is 0 for all the rules together.
  std::string_view rule;
  // The plans as they were compared, with what they read from around them.
  OperatorPtr before;
  OperatorPtr after;
  Verdict verdict;
  Premises premises;  // The facts that were assumed.
};

// Calls `report` for each application in turn, and last for the bound plan against the best one.
// That catches a rule which is wrong only through what stands above its operator, as a LIMIT may.
void ProveRules(const Query& query, const OptimizerOptions& options, const Effort& effort,
                absl::FunctionRef<void(const RuleProof&)> report);

}  // namespace qe::prover
