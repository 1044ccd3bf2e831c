#include "tools/shell/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <utility>

#include "fmt/core.h"

namespace qe::tools {

bool IsTerminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

size_t TerminalWidth(std::FILE* file) {
  winsize size{};
  return ioctl(fileno(file), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void ProgressLine::Show(const Progress& progress) {
  // A job in the background must not write over what the user types.
  if (progress.elapsed < std::chrono::milliseconds(500) || tcgetpgrp(STDERR_FILENO) != getpgrp())
    return;
  std::string line =
      fmt::format("working: {:.1f} s, ", std::chrono::duration<double>(progress.elapsed).count());
  if (progress.share_read)
    line += fmt::format("{:.0f}% read, ", std::floor(100 * *progress.share_read));
  line += FormatBytes(progress.memory);
  if (progress.spilled > 0) line += fmt::format(", {} spilled", FormatBytes(progress.spilled));
  line += " (Ctrl-C cancels)";
  fmt::print(stderr, "\r{}\x1b[K", line.substr(0, TerminalWidth(stderr) - 1));
  shown_ = true;
}

void ProgressLine::Erase() {
  if (std::exchange(shown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace qe::tools
