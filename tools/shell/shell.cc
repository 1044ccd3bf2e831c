#include "tools/shell/shell.h"

#include <algorithm>
#include <atomic>
#include <csignal>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/shell/line_editor.h"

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
  }
  line("Up, Down, Ctrl-R", "Recall a statement");
  line("Ctrl-C", "Cancel the statement");
  line(".tables", "List the tables");
  for (const ShellCommand& command : shell.commands)
    line(command.name + ' ' + Joined(command.choices, "|"), command.help);
  line(".quit, Ctrl-D", "Leave");
}

// Returns whether to go on.
bool Obey(const Shell& shell, std::string_view line) {
  const std::string_view name = line.substr(0, line.find(' '));
  const auto command = std::ranges::find(shell.commands, name, &ShellCommand::name);
  if (name == ".quit" || name == ".exit") return false;
  if (name == ".help") {
    PrintHelp(shell);
  } else if (name == ".tables") {
    for (const std::string& table : shell.session.TableNames())
      fmt::print(stderr, "{}\n", Printable(table));
  } else if (command == shell.commands.end()) {
    fmt::print(stderr, "unknown command {}; try .help\n", Printable(QuoteBriefly(name)));
  } else if (const auto choice =
                 std::ranges::find(command->choices, Trim(line.substr(name.size())));
             choice != command->choices.end()) {
    command->choose(choice - command->choices.begin());
  } else {
    fmt::print(stderr, "usage: {} {}\n", name, Joined(command->choices, "|"));
  }
  return true;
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
    if (kind != ScriptKind::kSql) return Completions();
    Completions found = CompleteSql(session, entry + std::string(line), entry.size() + cursor);
    progress.Erase();
    if (found.begin < entry.size()) return Completions();
    found.begin -= entry.size();
    return found;
  });
  const CancelsOnInterrupt cancels(session);
  fmt::print(stderr, "Type .help for help.\n");
  ScriptSplitter splitter("<shell>", kind);
  for (bool goes_on = true; goes_on;) {
    const auto [input, line] = editor.Read(entry.empty() ? "qe> " : "... ");
    if (const std::string command = CommandOf(line); entry.empty() && !command.empty()) {
      editor.Remember(command);
      goes_on = Obey(*this, command);
      continue;
    }
    entry += line;
    goes_on = input != LineEditor::Input::kEnd;
    const std::vector<Source> statements = goes_on ? splitter.Feed(line) : splitter.Finish();
    if (input != LineEditor::Input::kLine || !splitter.pending()) {
      if (!Trim(entry).empty()) editor.Remember(std::string(Trim(entry)));
      entry.clear();
      splitter = ScriptSplitter("<shell>", kind);
    }
    interrupted = false;
    for (const Source& statement : statements) {
      if (!interrupted && !handle(statement)) return;
    }
  }
}

}  // namespace qe::tools
