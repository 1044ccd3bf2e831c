#include "engine/optimizer/rule_runner.h"

#include <algorithm>

namespace qe {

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
  RuleContext context(rule, options_, cost_model_, expand);
  rule.apply(op, context);
  return context.TakeYielded();
}

}  // namespace qe
