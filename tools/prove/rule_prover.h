// qe-plan --prove.
#pragma once

#include <map>

#include "prover/question.h"

#include "tools/shared/stage_tool.h"

namespace qe::prover {
struct RuleProof;
}

namespace qe::tools {

class RuleProver {
 public:
  // Adds its options to the tool's.
  explicit RuleProver(StageTool& tool);

  bool is_wanted() const { return is_wanted_; }
  // Reads the tool's input, and returns the exit status.
  int Run(const OptimizerOptions& options);

 private:
  void Report(const prover::RuleProof& proof, const Query& query);

  StageTool& tool_;
  bool is_wanted_ = false;
  prover::Effort effort_{.tries = 30, .most_rows = 3, .solver_steps = 1'000'000};
  std::map<prover::Verdict::Kind, size_t> counts_;  // Of applications.
  bool has_counterexample_ = false;
};

}  // namespace qe::tools
