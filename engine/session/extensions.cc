#include "engine/session/extensions.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/sql/binding/binder.h"

namespace qe {

void Extensions::Add(Function function) {
  const std::string name = Lowercase(function.name);
  if (!sql::IsFreeFunctionName(name))
    Fail(ErrorCategory::kBind, std::nullopt, "{} cannot name a new function", QuoteBriefly(name));
  if (std::ranges::any_of(functions_, [&](const Function& other) {
        return other.name == name && other.parameters == function.parameters;
      })) {
    Fail(ErrorCategory::kBind, std::nullopt, "function {} already takes these types", name);
  }
  function.name = names_.emplace_back(name);
  function_list_.push_back(&functions_.emplace_back(std::move(function)));
}

void Extensions::Add(HostedRule rule) {
  const auto is_namesake = [&](const HostedRule& other) {
    return other.rule.name == rule.rule.name;
  };
  if (std::ranges::any_of(AllRules(), is_namesake) || std::ranges::any_of(rules_, is_namesake))
    Fail(ErrorCategory::kBind, std::nullopt, "rule {} already exists", rule.rule.name);
  rule.rule.name = names_.emplace_back(rule.rule.name);
  for (std::string_view& guard : rule.rule.guards) guard = names_.emplace_back(guard);
  rules_.push_back(std::move(rule));
}

OptimizerOptions Extensions::WithRules(OptimizerOptions options) const {
  for (const HostedRule& rule : rules_) {
    if (std::ranges::count(options.added_rules, &rule) == 0) options.added_rules.push_back(&rule);
  }
  // No fuzzer has tested an embedder's rules, so their proposals are always validated.
  options.validates_rules |= !rules_.empty();
  return options;
}

}  // namespace qe
