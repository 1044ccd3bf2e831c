#include "engine/optimizer/rule_runner.h"

#include <algorithm>

#include "engine/plan/validator.h"

namespace qe {

RuleRunner RuleRunner::Inside(const Subplan& subplan) const {
  RuleRunner inside = *this;
  inside.correlation_ = subplan.correlation;
  return inside;
}

std::vector<const Rule*> RuleRunner::RulesOf(Host host) const {
  std::vector<const Rule*> rules;
  for (const auto& [rule, hosts] : AllRules()) {
    const bool chosen =
        !options_.only_rules || std::ranges::count(*options_.only_rules, rule.name) > 0;
    if ((hosts & host) != 0 && chosen &&
        std::ranges::count(options_.disabled_rules, rule.name) == 0) {
      rules.push_back(&rule);
    }
  }
  return rules;
}

std::vector<OperatorPtr> RuleRunner::Propose(const Rule& rule, const OperatorPtr& op,
                                             RuleContext::Expand expand) const {
  if (AtLimit()) return {};
  RuleContext context(rule, options_, cost_model_, expand, !correlation_.empty());
  rule.apply(op, context);
  std::vector<OperatorPtr> proposals = context.TakeYielded();
  // A rule without its guard may make a plan that no later stage can even read.
  if (options_.validates_rules || !options_.dropped_guards.empty()) {
    for (const OperatorPtr& proposal : proposals) CheckProposal(rule, *op, *proposal);
  }
  return proposals;
}

void RuleRunner::CheckProposal(const Rule& rule, const Operator& op,
                               const Operator& proposal) const {
  try {
    Validate(proposal, ErrorCategory::kInternal, correlation_);
    if (!std::ranges::is_permutation(proposal.columns(), op.columns())) {
      Fail(ErrorCategory::kInternal, op.span(), "invalid plan: its columns have changed");
    }
  } catch (const Error& error) {
    Fail(ErrorCategory::kInternal, op.span(), "after {}: {}", rule.name, error.what());
  }
}

}  // namespace qe
