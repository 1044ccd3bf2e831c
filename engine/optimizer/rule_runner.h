// What all hosts share: which rules are on, and the numbering of their applications.
#pragma once

#include "engine/optimizer/rule_list.h"

namespace qe {

class RuleRunner {
 public:
  explicit RuleRunner(RuleContext::Setting setting) : setting_(std::move(setting)) {}

  // Returns a runner for another root, which shares this one's numbering of applications.
  RuleRunner For(const Operator& root, const Correlation& correlation) const;

  // The host's rules that are switched on, in order.
  std::vector<const Rule*> RulesOf(Host host) const;

  // Returns what the rule proposes for `op`. A proposal counts as an application only once the host
  // calls Applied.
  std::vector<OperatorPtr> Propose(const Rule& rule, const OperatorPtr& op,
                                   RuleContext::Expand expand) const;
  // What is wrong with a proposal, if proposals are being validated.
  std::optional<Error> FindFault(const Rule& rule, const Operator& op,
                                 const Operator& proposal) const;
  // `before` and `after` matter only to a detailed journal.
  void Applied(const Rule& rule, Host host, OperatorPtr before, OperatorPtr after);

  size_t applications() const { return setting_.journal.applications.size(); }
  bool AtLimit() const { return applications() >= options().rule_limit; }
  bool wants_details() const { return setting_.journal.detailed; }
  const OptimizerOptions& options() const { return setting_.options; }
  const CostModel& cost_model() const { return setting_.cost_model; }

 private:
  RuleContext::Setting setting_;
};

}  // namespace qe
