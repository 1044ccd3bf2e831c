#include "tools/shared/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace qe::tools {

struct ChildProcess::Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) == 0) {
      reader.reset(fdopen(ends[0], "r"));
      writer.reset(fdopen(ends[1], "w"));
    }
    if (!reader || !writer)
      throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }

  File reader{nullptr, std::fclose};
  File writer{nullptr, std::fclose};
};

ChildProcess::ChildProcess(std::vector<std::string> arguments) {
  // Writing to a child that has died should be an error to report, not the end of this process.
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  Pipe to_child, from_child;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(to_child.reader.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(from_child.writer.get()), STDOUT_FILENO);
  const int error = posix_spawn(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
  input_ = std::move(to_child.writer);
  output_ = std::move(from_child.reader);
}

ChildProcess::~ChildProcess() {
  if (id_ != 0) Wait();
}

ChildProcess::Ending ChildProcess::Wait() {
  input_.reset();
  output_.reset();
  int status = 0;
  rusage usage{};
  const bool has_ended = wait4(std::exchange(id_, 0), &status, 0, &usage) > 0;
  return {has_ended && status == 0, static_cast<size_t>(usage.ru_maxrss) * 1024};
}

}  // namespace qe::tools
