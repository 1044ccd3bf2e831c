// The terminal's size, and a line on it that shows long work going on.
#pragma once

#include <cstdio>

#include "engine/base/watch.h"

namespace qe::tools {

bool IsTerminal(std::FILE* file);
size_t TerminalWidth(std::FILE* file);

// Draws on standard error, which must be a terminal.
class ProgressLine {
 public:
  void Show(const Progress& progress);
  // Call this before anything else is printed.
  void Erase();

 private:
  bool shown_ = false;
};

}  // namespace qe::tools
