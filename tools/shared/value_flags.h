// The options that give a statement values from outside: --param, --now and --random-seed.
#pragma once

#include "engine/session/session.h"
#include "tools/shared/command_line.h"

namespace qe::tools {

void AddValueFlags(CommandLine& command_line, SessionOptions& options);

}  // namespace qe::tools
