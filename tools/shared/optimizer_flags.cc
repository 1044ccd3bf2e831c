#include "tools/shared/optimizer_flags.h"

#include <algorithm>
#include <sstream>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/session/planning.h"

namespace qe::tools {

void AddOptimizerFlags(CommandLine& command_line, OptimizerOptions& options) {
  command_line.AddOption("--rules", "A,B", "Run only these rules",
                         [&options](const std::string& list) {
                           if (!options.only_rules) options.only_rules.emplace();
                           std::istringstream names(list);
                           for (std::string name; std::getline(names, name, ',');)
                             options.only_rules->push_back(name);
                         });
  command_line.AddOption(
      "--disable-rule", "NAME", "Switch a rule off; repeatable",
      [&options](const std::string& name) { options.disabled_rules.push_back(name); });
  command_line.AddNumber("--rule-limit", "Apply no rule after the first N applications", 0,
                         SIZE_MAX, options.rule_limit);
  command_line.AddChoice("--cost-model", "Default stats", {"basic", "stats"}, options.cost_model);
  command_line.AddOption(
      "--drop-guard", "Rule.guard", "Make a rule unsound on purpose; repeatable",
      [&options](const std::string& name) { options.dropped_guards.push_back(name); });
}

std::optional<int> CheckOptimizerFlags(const CommandLine& command_line, const std::string& program,
                                       const OptimizerOptions& options) {
  if (const absl::Status status = CheckOptions(options); !status.ok()) {
    return command_line.RefuseUsage(std::string(status.message()));
  }
  for (const std::string& guard : options.dropped_guards) {
    fmt::print(stderr, "{}: warning: guard {} is dropped, so answers may be wrong\n", program,
               guard);
  }
  return std::nullopt;
}

PlanChoice ParsePlanChoice(const std::string& text) {
  if (const std::optional<size_t> alternative = ParseCount(text))
    return {Stage::kAlternative, *alternative};
  const auto* name = std::ranges::find(kStageNames, text);
  const auto stage = static_cast<Stage>(name - kStageNames.begin());
  if (name == kStageNames.end() || stage == Stage::kAlternative) {
    throw UsageError{QuoteBriefly(text) + " is not best, bound, rewritten, canonical or a number"};
  }
  return {stage};
}

std::string SpellOptimizerFlags(const OptimizerOptions& options) {
  std::string text;
  if (options.only_rules) text += " --rules '" + Joined(*options.only_rules, ",") + '\'';
  for (const std::string& rule : options.disabled_rules) text += " --disable-rule " + rule;
  if (options.rule_limit != SIZE_MAX) text += fmt::format(" --rule-limit {}", options.rule_limit);
  if (options.cost_model == CostModelKind::kBasic) text += " --cost-model basic";
  for (const std::string& guard : options.dropped_guards) text += " --drop-guard " + guard;
  return text;
}

}  // namespace qe::tools
