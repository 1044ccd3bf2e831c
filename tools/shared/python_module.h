// Runs the Python packages that come with the tools.
#pragma once

#include <string>
#include <vector>

namespace qe::tools {

// The interpreter is $QE_PYTHON, or else the one that ci/peers made, or else python3.
std::vector<std::string> PythonCommand(const std::string& module,
                                       std::vector<std::string> arguments);

}  // namespace qe::tools
