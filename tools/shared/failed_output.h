// A full disk ends every tool with a message and status 1, however the tool prints.
#pragma once

#include <string>

namespace qe::tools {

// Flushes standard output, and ends the process if any write to it has failed.
void ExitIfOutputFailed();
// Arranges for the same check when the process exits, and when fmt::print throws. An uncaught
// failure to allocate ends the process in the same way.
void WatchOutput(const std::string& program);

}  // namespace qe::tools
