// The options that every tool takes in which the optimizer runs.
#pragma once

#include <optional>

#include "engine/session/planning.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

void AddOptimizerFlags(CommandLine& command_line, OptimizerOptions& options);

// Call this after parsing. It warns of dropped guards, and returns an exit status if a name is
// unknown.
std::optional<int> CheckOptimizerFlags(const CommandLine& command_line, const std::string& program,
                                       const OptimizerOptions& options);

// The options as they would be typed, each after a space.
std::string SpellOptimizerFlags(const OptimizerOptions& options);

// The value of --plan. Throws a UsageError.
PlanChoice ParsePlanChoice(const std::string& text);

}  // namespace qe::tools
