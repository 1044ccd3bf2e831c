// One run of the optimizer on one bound plan, whose stages can then be read.
#pragma once

#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/memo/memo_printer.h"
#include "engine/optimizer/memo/search.h"
#include "engine/plan/model/row_counts.h"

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

  std::string MemoText() const { return PrintMemo(search_.memo(), search_.root()); }
  // The report of EXPLAIN: the bound plan, the search, and the best plan with its estimates.
  std::string Report(const RowCounts* actual = nullptr) const;
  // The report as JSON, which adds the memo and each rule application. It needs a detailed journal.
  std::string ReportAsJson(std::string_view query, const RowCounts* actual) const;

 private:
  RuleRunner Runner() {
    return RuleRunner({options_, *cost_model_, journal_, LanguageOf(*bound_)});
  }
  Estimates EstimateBest() const;

  OptimizerOptions options_;
  std::unique_ptr<CostModel> cost_model_;
  Journal own_journal_;
  Journal& journal_;
  OperatorPtr bound_;
  Search search_;
  OperatorPtr best_;
};

}  // namespace qe
