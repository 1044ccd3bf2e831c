// --memory-limit, --temp-dir, --temp-limit and --timeout.
#pragma once

#include <string>

#include "engine/base/budget.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

// Reads a size such as 500MB, or throws UsageError. Every unit is a power of 1024.
size_t ParseSize(const std::string& text);

void AddBudgetFlags(CommandLine& command_line, Budget& budget);

}  // namespace qe::tools
