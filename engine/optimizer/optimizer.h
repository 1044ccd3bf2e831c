// One run of the optimizer on one bound plan, whose stages can then be read.
//
//   bound -> rewritten -> normalized -> memo (bound + normalized, explored) -> best
#pragma once

#include <memory>
#include <string>

#include "engine/optimizer/cost_model.h"
#include "engine/optimizer/explorer.h"
#include "engine/optimizer/extraction.h"

namespace qe {

class Optimizer {
 public:
  Optimizer(const OperatorPtr& bound, OptimizerOptions options);
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;

  const OperatorPtr& rewritten() const { return rewritten_; }
  const OperatorPtr& best() const { return best_; }
  OperatorPtr Canonical() const { return ExtractCanonical(memo_, root_); }
  Alternatives AllAlternatives(AlternativeCaps caps = {}) const {
    return ExtractAlternatives(memo_, root_, caps);
  }
  std::string MemoText() const { return PrintMemo(memo_, root_); }

  // The report of EXPLAIN: the bound plan, the search, and the best plan with its estimates.
  std::string Report() const;

 private:
  OptimizerOptions options_;
  std::unique_ptr<CostModel> cost_model_;
  RuleRunner runner_;
  OperatorPtr bound_;
  OperatorPtr rewritten_;
  Memo memo_;
  GroupId root_ = 0;
  Exploration exploration_;
  OperatorPtr best_;
};

}  // namespace qe
