// What all hosts share: which rules are on, and the numbering of their applications.
#pragma once

#include "engine/optimizer/rule_list.h"

namespace qe {

class RuleRunner {
 public:
  RuleRunner(const OptimizerOptions& options, const CostModel& cost_model,
             std::vector<std::string_view>& applications)
      : options_(options), cost_model_(cost_model), applications_(applications) {}

  // For a subplan's root. Its applications are numbered with these.
  RuleRunner Inside(const Subplan& subplan) const;

  // The host's rules that are switched on, in order.
  std::vector<const Rule*> RulesOf(Host host) const;

  // What the rule proposes for `op`. A proposal counts once the host has used it and says so.
  std::vector<OperatorPtr> Propose(const Rule& rule, const OperatorPtr& op,
                                   RuleContext::Expand expand) const;
  void Applied(const Rule& rule) { applications_.push_back(rule.name); }
  bool AtLimit() const { return applications_.size() >= options_.rule_limit; }

  const OptimizerOptions& options() const { return options_; }
  const CostModel& cost_model() const { return cost_model_; }
  const std::vector<std::string_view>& applications() const { return applications_; }

 private:
  void CheckProposal(const Rule& rule, const Operator& op, const Operator& proposal) const;

  const OptimizerOptions& options_;
  const CostModel& cost_model_;
  std::vector<std::string_view>& applications_;
  Correlation correlation_;  // Of the root.
};

}  // namespace qe
