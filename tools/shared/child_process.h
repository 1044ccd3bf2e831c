// A program with pipes to its standard input and output. It shares this one's standard error.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace qe::tools {

class ChildProcess {
 public:
  // The first argument is the program's path. Throws std::system_error if it cannot start.
  explicit ChildProcess(std::vector<std::string> arguments);
  // Closes the pipes, which tells the child to exit, and waits for it.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  pid_t id() const { return id_; }
  std::FILE* input() const { return input_.get(); }
  std::FILE* output() const { return output_.get(); }

  struct Ending {
    bool succeeded;
    size_t peak_bytes;  // Of resident memory. It is at least what this process held at its start.
  };
  // Does now what the destructor would.
  Ending Wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  struct Pipe;

  File input_{nullptr, std::fclose};
  File output_{nullptr, std::fclose};
  pid_t id_ = 0;
};

}  // namespace qe::tools
