// What a stage tool is on a terminal: a prompt, at which Ctrl-C ends a statement and not the tool.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/session/script.h"
#include "engine/session/session.h"
#include "tools/shell/output_file.h"
#include "tools/shell/terminal.h"

namespace qe::tools {

// A line such as `.format csv`.
struct ShellCommand {
  std::string name;
  std::vector<std::string> choices;
  std::string help;
  std::function<void(size_t choice)> choose;
};

struct Shell {
  Session& session;
  ScriptKind kind;
  std::vector<ShellCommand> commands;
  ProgressLine& progress;
  OutputFile& output;

  // Reads statements until the user leaves. `handle` returns whether its statement succeeded.
  void Run(absl::FunctionRef<bool(const Source&)> handle) const;
};

}  // namespace qe::tools
