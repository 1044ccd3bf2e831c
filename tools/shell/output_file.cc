#include "tools/shell/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe::tools {
namespace {

void ReportUnwritable(const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  fmt::print(stderr, "cannot write '{}': {}\n", Printable(path), reason);
}

}  // namespace

void OutputFile::Open(const std::string& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return ReportUnwritable(path);
  Close();
  std::fflush(stdout);
  path_ = path;
  original_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  if (original_ < 0 || dup2(file, STDOUT_FILENO) < 0) ReportUnwritable(path);
  close(file);
}

void OutputFile::Flush() {
  if (original_ < 0 || (std::fflush(stdout) == 0 && std::ferror(stdout) == 0)) return;
  ReportUnwritable(path_);
  std::clearerr(stdout);
  Restore();
}

void OutputFile::Close() {
  Flush();
  if (original_ >= 0) Restore();
}

void OutputFile::Restore() {
  dup2(original_, STDOUT_FILENO);
  close(std::exchange(original_, -1));
}

}  // namespace qe::tools
