#include "tools/debug/line_command.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include "engine/base/error.h"

namespace qe::tools {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kLongestLineInMiB = 64;
constexpr std::chrono::seconds kTimeToExit{2};

// Ctrl-C does not reach another process group. So a background job waits for the lifeline, which is
// descriptor 3, to close, and then ends the group.
constexpr int kLifeline = 3;
constexpr const char* kWatchedCommand =
    "(trap '' TERM; read -r line <&3; kill -TERM 0; sleep 2; kill -KILL 0) >/dev/null 2>&1 &\n"
    "exec /bin/sh -c \"$1\" 3<&-";

// Leaves the process to be reaped, so that its group's number cannot be used again before a kill.
bool HasExited(pid_t id) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(id), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

LineCommand::LineCommand(const std::string& command, std::chrono::seconds limit) : limit_(limit) {
  // Writing to a command that has died should be an error to report, not the end of this process.
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> input{-1, -1}, output{-1, -1}, lifeline{-1, -1};
  bool has_started = pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0 &&
                     pipe2(lifeline.data(), O_CLOEXEC) == 0 &&
                     fcntl(input[1], F_SETFL, O_NONBLOCK) == 0;
  if (has_started) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, lifeline[0], kLifeline);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const std::array<const char*, 6> arguments = {
        "sh", "-c", kWatchedCommand, "sh", command.c_str(), nullptr};
    has_started = posix_spawn(&id_, "/bin/sh", &files, &attributes,
                              const_cast<char* const*>(arguments.data()), environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
  }
  for (const int end : {input[0], output[1], lifeline[0]}) close(end);
  input_ = input[1];
  output_ = output[0];
  lifeline_ = lifeline[1];
  if (has_started) return;
  for (const int end : {input_, output_, lifeline_}) close(end);
  Fail(ErrorCategory::kInput, std::nullopt, "cannot run sh");
}

LineCommand::~LineCommand() {
  if (id_ != 0) Stop();
}

std::string LineCommand::Stop() {
  close(std::exchange(input_, -1));
  const Clock::time_point deadline = Clock::now() + kTimeToExit;
  while (!HasExited(id_) && Clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const bool has_exited = HasExited(id_);
  kill(-id_, SIGKILL);
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  close(std::exchange(output_, -1));
  close(std::exchange(lifeline_, -1));
  if (!has_exited) return "closed its standard output";
  constexpr int kSignalled = 128;  // A shell adds this to the signal that ended its command.
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
  if (code > kSignalled && code < kSignalled + NSIG)
    return fmt::format("died of signal {}", code - kSignalled);
  return fmt::format("exited with status {}", code);
}

std::string LineCommand::Exchange(std::string_view request) {
  if (id_ == 0) throw NoAnswer{"has ended"};
  const Clock::time_point deadline = Clock::now() + limit_;
  size_t end = unread_.find('\n');
  while (end == std::string::npos || !request.empty()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left.count() <= 0) throw NoAnswer{fmt::format("gave no answer in {} s", limit_.count())};
    if (unread_.size() > kLongestLineInMiB << 20U)
      throw NoAnswer{fmt::format("wrote an answer of over {} MiB", kLongestLineInMiB)};
    std::array<pollfd, 2> ends = {{{output_, POLLIN}, {request.empty() ? -1 : input_, POLLOUT}}};
    if (poll(ends.data(), ends.size(), static_cast<int>(left.count())) <= 0) continue;
    if (ends[1].revents != 0) {
      const ssize_t written = write(input_, request.data(), request.size());
      if (written >= 0) request.remove_prefix(static_cast<size_t>(written));
      // If the command no longer reads, its output or its exit tells why.
      if (written < 0 && errno == EPIPE) request = {};
    }
    if (ends[0].revents != 0) {
      std::array<char, 16384> buffer{};
      const ssize_t count = read(output_, buffer.data(), buffer.size());
      if (count < 0 && errno == EINTR) continue;
      if (count <= 0) throw NoAnswer{Stop()};
      const size_t searched = unread_.size();
      unread_.append(buffer.data(), static_cast<size_t>(count));
      if (end == std::string::npos) end = unread_.find('\n', searched);
    }
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

}  // namespace qe::tools
