// --memory-limit, --temp-dir, --temp-limit and --timeout.
#pragma once

#include <chrono>
#include <string>

#include "engine/base/budget.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

inline constexpr size_t kMaxThreads = 1024;

// Reads a size such as 500MB, or throws UsageError. Every unit is a power of 1024.
size_t ParseSize(const std::string& text);

// Reads a duration such as 30s, or throws UsageError.
std::chrono::milliseconds ParseTimeout(const std::string& text);

void AddBudgetFlags(CommandLine& command_line, Budget& budget);

}  // namespace qe::tools
