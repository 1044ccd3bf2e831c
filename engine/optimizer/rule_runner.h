// What all hosts share: which rules are on, and the numbering of their applications.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/optimizer/rule_list.h"

namespace qe {

class RuleRunner {
 public:
  RuleRunner(const OptimizerOptions& options, const CostModel& cost_model)
      : options_(options), cost_model_(cost_model) {}

  // The host's rules that are switched on, in order.
  std::vector<const Rule*> RulesOf(Host host) const;

  // What the rule proposes for `op`. A proposal counts once the host has used it and says so.
  std::vector<OperatorPtr> Propose(const Rule& rule, const OperatorPtr& op,
                                   RuleContext::Expand expand) const;
  void Applied(const Rule& rule) { applications_.push_back(rule.name); }
  bool AtLimit() const { return applications_.size() >= options_.rule_limit; }

  // Application N, counted from 1, was of the rule at index N - 1.
  const std::vector<std::string_view>& applications() const { return applications_; }

 private:
  const OptimizerOptions& options_;
  const CostModel& cost_model_;
  std::vector<std::string_view> applications_;
};

}  // namespace qe
