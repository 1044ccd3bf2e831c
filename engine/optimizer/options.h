// What a user can ask of the optimizer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace qe {

struct HostedRule;

enum class CostModelKind : uint8_t { kBasic, kStats };

struct OptimizerOptions {
  std::optional<std::vector<std::string>> only_rules;
  std::vector<std::string> disabled_rules;
  std::vector<const HostedRule*> added_rules;  // Tried after the built-in ones.
  // As "Rule.guard". Makes the rule unsound, to show that a test notices.
  std::vector<std::string> dropped_guards;
  // No rule fires after this many applications.
  size_t rule_limit = SIZE_MAX;
  // Exploration stops after rules have proposed this many expressions, new or not. A plan with
  // many joins gets a fraction of it.
  size_t exploration_budget = 5000;
  CostModelKind cost_model = CostModelKind::kStats;
  // Runs the validator on all that a rule proposes.
  bool validates_rules = false;

  bool Enables(std::string_view rule) const {
    return (!only_rules || std::ranges::count(*only_rules, rule) > 0) &&
           std::ranges::count(disabled_rules, rule) == 0;
  }
};

}  // namespace qe
