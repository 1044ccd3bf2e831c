// The search for one root: a query's plan, or the plan of a subquery that stays one.
//
//   bound -> rewritten -> normalized -> memo (bound + normalized, explored) -> cheapest
//
// A subplan is opaque to its owner's memo. In the normalized plan, each is the cheapest of a search
// of its own.
#pragma once

#include <memory>

#include "engine/optimizer/memo/explorer.h"
#include "engine/optimizer/memo/extraction.h"

namespace qe {

class Search {
 public:
  Search(const OperatorPtr& bound, RuleRunner runner);

  const OperatorPtr& rewritten() const { return rewritten_; }
  const OperatorPtr& cheapest() const { return cheapest_; }
  const Memo& memo() const { return memo_; }
  GroupId root() const { return root_; }
  const Exploration& exploration() const { return exploration_; }

  // The memo's plans, and then the normalized plan with each other choice for each subplan.
  Alternatives AllAlternatives(AlternativeCaps caps) const;

 private:
  OperatorPtr rewritten_;
  OperatorPtr normalized_;  // With its subplans as they were bound.
  std::vector<std::pair<SubplanPtr, std::unique_ptr<Search>>> inner_;
  Memo memo_;
  GroupId root_ = 0;
  Exploration exploration_;
  OperatorPtr cheapest_;
};

}  // namespace qe
