// --memory-limit, --temp-dir, --temp-limit and --timeout.
#pragma once

#include "engine/base/watch.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

void AddBudgetFlags(CommandLine& command_line, Budget& budget);

}  // namespace qe::tools
