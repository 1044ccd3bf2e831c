// One run of the optimizer on one bound plan, whose stages can then be read.
#pragma once

#include "engine/optimizer/cost_model.h"
#include "engine/optimizer/memo_printer.h"
#include "engine/optimizer/search.h"

namespace qe {

class Optimizer {
 public:
  Optimizer(const OperatorPtr& bound, OptimizerOptions options);
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;

  const OperatorPtr& rewritten() const { return search_.rewritten(); }
  const OperatorPtr& best() const { return best_; }
  OperatorPtr Canonical() const { return ExtractCanonical(search_.memo(), search_.root()); }
  Alternatives AllAlternatives(AlternativeCaps caps = {}) const {
    return search_.AllAlternatives(caps);
  }
  // Application N, counted from 1, was of the rule at index N - 1.
  const std::vector<std::string_view>& applications() const { return applications_; }
  bool spent_budget() const { return search_.exploration().spent_budget; }

  std::string MemoText() const { return PrintMemo(search_.memo(), search_.root()); }
  // The report of EXPLAIN: the bound plan, the search, and the best plan with its estimates.
  std::string Report() const;

 private:
  RuleRunner Runner() { return {options_, *cost_model_, applications_}; }

  OptimizerOptions options_;
  std::unique_ptr<CostModel> cost_model_;
  std::vector<std::string_view> applications_;
  OperatorPtr bound_;
  Search search_;
  OperatorPtr best_;
};

}  // namespace qe
