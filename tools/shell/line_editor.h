// Reads lines from the terminal, with editing, history and completion. This hides libedit.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tools/shell/completion.h"

namespace qe::tools {

// Prompts go to standard error, so that results can be redirected.
class LineEditor {
 public:
  // Is given the line, and the offset of the cursor in it.
  using Completer = std::function<Completions(std::string_view line, size_t cursor)>;

  struct Input {
    enum Kind : uint8_t { kLine, kInterrupted, kEnd } kind;
    std::string line;  // With its line feed.
  };

  explicit LineEditor(Completer completer);
  ~LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  Input Read(std::string prompt);
  // An entry may have several lines.
  void Remember(const std::string& entry);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace qe::tools
