#include "tools/debug/outside_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "engine/base/error.h"

namespace qe::tools {

OutsideCommand::OutsideCommand(std::string command, std::string_view extension)
    : command_(std::move(command)) {
  if (command_.find("$1") == std::string::npos && command_.find("${1") == std::string::npos)
    command_ += " \"$1\"";
  std::error_code unset;
  std::string pattern = std::filesystem::temp_directory_path(unset) / "qe-reduce-XXXXXX";
  if (unset || mkdtemp(pattern.data()) == nullptr)
    Fail(ErrorCategory::kInput, std::nullopt, "cannot make a temporary folder");
  folder_ = pattern;
  path_ = folder_ / fmt::format("case.{}", extension);
}

OutsideCommand::~OutsideCommand() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

int OutsideCommand::Run(const std::string& script) const {
  if (!(std::ofstream(path_) << script << std::flush))
    Fail(ErrorCategory::kInput, std::nullopt, "cannot write '{}'", path_);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, path_.c_str(), O_RDONLY, 0);
  for (const int output : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
  const std::array<const char*, 6> arguments = {"sh", "-c",          command_.c_str(),
                                                "sh", path_.c_str(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, "sh", &files, nullptr,
                                 const_cast<char* const*>(arguments.data()), environ);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child)
    Fail(ErrorCategory::kInput, std::nullopt, "cannot run sh");
  constexpr int kSignalled = 128;  // As a shell reports it.
  return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
}

}  // namespace qe::tools
