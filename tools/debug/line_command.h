// A user's shell command, with which lines are exchanged under a time limit.
//
// Unlike ChildProcess, this does not trust the command to answer or to exit. The command gets a
// process group of its own, which ends with this object, or with this process if that is killed.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <string_view>

namespace qe::tools {

class LineCommand {
 public:
  // Why no line came, as words that can follow "the command": "exited with status 1".
  struct NoAnswer {
    std::string reason;
  };

  // The command shares this process's standard error. Throws an `input` error if sh cannot start.
  LineCommand(const std::string& command, std::chrono::seconds limit);
  // Closes the command's input, and kills it unless it exits soon.
  ~LineCommand();
  LineCommand(const LineCommand&) = delete;
  LineCommand& operator=(const LineCommand&) = delete;

  // Writes `request`, which may be empty, and returns the next line. Throws NoAnswer.
  std::string Exchange(std::string_view request);

 private:
  // Ends the process group, and says how the command ended.
  std::string Stop();

  std::chrono::seconds limit_;
  pid_t id_ = 0;
  int input_ = -1;
  int output_ = -1;
  int lifeline_ = -1;  // A pipe that nothing is written to. It closes when this process dies.
  std::string unread_;
};

}  // namespace qe::tools
