// One run of the optimizer on one bound plan, whose stages can then be read.
#pragma once

#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/memo/memo_printer.h"
#include "engine/optimizer/memo/search.h"
#include "engine/plan/model/profile.h"

namespace qe {

class Optimizer {
 public:
  // A `journal` that is given is filled even if a rule breaks an invariant, and must outlive this.
  Optimizer(const OperatorPtr& bound, OptimizerOptions options, Journal* journal = nullptr);
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;

  const OperatorPtr& rewritten() const { return search_.rewritten(); }
  const OperatorPtr& best() const { return best_; }
  OperatorPtr Canonical() const { return ExtractCanonical(search_.memo(), search_.root()); }
  Alternatives AllAlternatives(AlternativeCaps caps = {}) const {
    return search_.AllAlternatives(caps);
  }

  // Takes an alternative through the last steps, as the cheapest one was taken to make best().
  OperatorPtr Finished(const OperatorPtr& alternative);
  const CostModel& cost_model() const { return *cost_model_; }
  std::string MemoText() const { return PrintMemo(search_.memo(), search_.root()); }
  // The report of EXPLAIN: the bound plan, the search, and the best plan with its estimates.
  std::string Report(const Profile* actual = nullptr) const;
  // The report as JSON, which adds the memo and each rule application. It needs a detailed journal.
  std::string ReportAsJson(std::string_view query, const Profile* actual) const;

 private:
  Estimates EstimateBest() const;

  OptimizerOptions options_;
  std::unique_ptr<CostModel> cost_model_;
  mutable std::unique_ptr<CostModel> report_model_;  // Made on first use.
  Journal own_journal_;
  Journal& journal_;
  OperatorPtr bound_;
  RuleRunner runner_;  // One for all stages, so that no two of them make the same column id.
  Search search_;
  OperatorPtr best_;
};

}  // namespace qe
