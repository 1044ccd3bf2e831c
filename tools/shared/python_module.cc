#include "tools/shared/python_module.h"

#include <cstdlib>
#include <filesystem>

namespace qe::tools {

std::vector<std::string> PythonCommand(const std::string& module,
                                       std::vector<std::string> arguments) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path();
  const fs::path of_peers = prefix / "peers/venv/bin/python";
  const char* chosen = std::getenv("QE_PYTHON");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  const std::string python = chosen != nullptr               ? chosen
                             : fs::exists(of_peers, unknown) ? of_peers.string()
                                                             : "python3";
  // -P keeps modules in the working folder out.
  arguments.insert(arguments.begin(),
                   {"/usr/bin/env", "PYTHONPATH=" + (prefix / "share/qe/python").string(), python,
                    "-PBm", module});
  return arguments;
}

}  // namespace qe::tools
