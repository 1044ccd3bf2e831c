#include "tools/shell/shell.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <utility>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/session/status.h"
#include "tools/shell/line_editor.h"
#include "tools/shell/promql_completion.h"

namespace qe::tools {
namespace {

// A signal handler can reach nothing else.
std::atomic<Session*> interruptible = nullptr;
std::atomic<bool> interrupted = false;

class CancelsOnInterrupt {
 public:
  explicit CancelsOnInterrupt(Session& session) {
    interruptible = &session;
    std::signal(SIGINT, [](int /*signal*/) {
      interrupted = true;
      interruptible.load()->Cancel();
    });
  }
  ~CancelsOnInterrupt() { std::signal(SIGINT, SIG_DFL); }
  CancelsOnInterrupt(const CancelsOnInterrupt&) = delete;
  CancelsOnInterrupt& operator=(const CancelsOnInterrupt&) = delete;
};

void PrintHelp(const Shell& shell) {
  const auto line = [](const std::string& usage, std::string_view help) {
    fmt::print(stderr, "  {:<30} {}\n", usage, help);
  };
  if (shell.kind == ScriptKind::kSql) {
    fmt::print(stderr, "A statement ends with a semicolon.\n");
    line("SELECT * FROM 'sales.csv';", "Query a file");
    line("DESCRIBE 'sales.csv';", "Its columns and their types");
    line("Tab", "Complete a table, a column or a path");
  } else if (shell.kind != ScriptKind::kPlans) {
    line("Tab", "Complete a metric, a label or a function");
  }
  line("Up, Down, Ctrl-R", "Recall a statement");
  line("Ctrl-C", "Cancel the statement");
  line(".tables", "List the tables");
  line(".read FILE", "Run the file's statements");
  line(".output [FILE]", "Send results to the file, or to the screen again");
  for (const ShellCommand& command : shell.commands)
    line(command.name + ' ' + Joined(command.choices, "|"), command.help);
  line(".quit, Ctrl-D", "Leave");
}

using HandleStatement = absl::FunctionRef<bool(const Source&)>;

std::string Unquoted(std::string_view path) {
  const bool is_quoted =
      path.size() > 1 && path.front() == path.back() && (path[0] == '\'' || path[0] == '"');
  return std::string(is_quoted ? path.substr(1, path.size() - 2) : path);
}

// Stops at the first failure, since later statements may count on it.
void RunFile(const Shell& shell, const std::string& path, HandleStatement handle) {
  std::vector<Source> statements;
  const absl::Status read = Guarded(
      nullptr, [&] { statements = SplitScript(path, InputFile(path).ReadAll(), shell.kind); });
  if (!read.ok()) fmt::print(stderr, "{}\n", std::string(read.message()));
  interrupted = false;
  for (const Source& statement : statements) {
    if (interrupted || !handle(statement)) return;
  }
}

// Returns whether there was anything to warn of.
bool WarnOfUnsavedTables(const Session& session) {
  const std::vector<std::string> names = session.UnsavedTableNames();
  if (names.empty()) return false;
  fmt::print(stderr,
             "Leaving loses the changes to: {}\n"
             "COPY name TO 'file' saves a table. To leave anyway, repeat the command.\n",
             Joined(names, ", ", Printable));
  return true;
}

void Obey(const Shell& shell, std::string_view line, HandleStatement handle) {
  const std::string_view name = line.substr(0, line.find(' '));
  const std::string argument = Unquoted(Trim(line.substr(name.size())));
  const auto command = std::ranges::find(shell.commands, name, &ShellCommand::name);
  if (name == ".help") {
    PrintHelp(shell);
  } else if (name == ".tables") {
    for (const std::string& table : shell.session.TableNames())
      fmt::print(stderr, "{}\n", Printable(table));
  } else if (name == ".read" && (argument.empty() || argument == "-")) {
    fmt::print(stderr, "usage: .read FILE\n");
  } else if (name == ".read") {
    RunFile(shell, argument, handle);
  } else if (name == ".output" && (argument.empty() || argument == "stdout")) {
    shell.output.Close();
  } else if (name == ".output") {
    shell.output.Open(argument);
  } else if (command == shell.commands.end()) {
    fmt::print(stderr, "unknown command {}; try .help\n", Printable(QuoteBriefly(name)));
  } else if (const auto choice = std::ranges::find(command->choices, argument);
             choice != command->choices.end()) {
    command->choose(choice - command->choices.begin());
  } else {
    fmt::print(stderr, "usage: {} {}\n", name, Joined(command->choices, "|"));
  }
}

// The command that a line stands for, or nothing if it begins a statement.
std::string CommandOf(std::string_view line) {
  line = Trim(line);
  if (line.ends_with(';')) line.remove_suffix(1);
  if (line == "help" || line == "quit" || line == "exit") return '.' + std::string(line);
  if (line == "\\q") return ".quit";
  return line.size() > 1 && line[0] == '.' && IsNameStart(line[1]) ? std::string(line) : "";
}

}  // namespace

void Shell::Run(absl::FunctionRef<bool(const Source&)> handle) const {
  std::string entry;  // The lines of an unfinished statement.
  LineEditor editor([&](std::string_view line, size_t cursor) {
    if (kind == ScriptKind::kPlans) return Completions();
    Completions found = kind == ScriptKind::kSql
                            ? CompleteSql(session, entry + std::string(line), entry.size() + cursor)
                            : CompletePromql(session, entry + std::string(line.substr(0, cursor)));
    progress.Erase();
    if (found.begin < entry.size()) return Completions();
    found.begin -= entry.size();
    return found;
  });
  const CancelsOnInterrupt cancels(session);
  fmt::print(stderr, "Type .help for help.\n");
  ScriptSplitter splitter("<shell>", kind);
  bool has_warned = false;  // Since the last statement.
  const auto handle_one = [&](const Source& statement) {
    has_warned = false;
    return handle(statement);
  };
  const auto may_leave = [&] {
    return std::exchange(has_warned, true) || !WarnOfUnsavedTables(session);
  };
  while (true) {
    const auto [input, line] = editor.Read(entry.empty() ? "qe> " : "... ");
    if (const std::string command = CommandOf(line); entry.empty() && !command.empty()) {
      editor.Remember(command);
      const std::string_view name = std::string_view(command).substr(0, command.find(' '));
      if (name != ".quit" && name != ".exit") {
        Obey(*this, command, handle_one);
      } else if (may_leave()) {
        return;
      }
      continue;
    }
    entry += line;
    const bool goes_on = input != LineEditor::Input::kEnd;
    const std::vector<Source> statements = goes_on ? splitter.Feed(line) : splitter.Finish();
    if (input != LineEditor::Input::kLine || !splitter.pending()) {
      if (!Trim(entry).empty()) editor.Remember(std::string(Trim(entry)));
      entry.clear();
      splitter = ScriptSplitter("<shell>", kind);
    }
    interrupted = false;
    for (const Source& statement : statements) {
      if (!interrupted) handle_one(statement);
    }
    if (!goes_on && may_leave()) return;
  }
}

}  // namespace qe::tools
