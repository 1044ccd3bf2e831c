// What the five stage tools share: where statements and tables come from, and how a run ends.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/session/script.h"
#include "engine/session/session.h"
#include "tools/shared/command_line.h"
#include "tools/shared/promql_flags.h"
#include "tools/shared/table_flags.h"
#include "tools/shell/shell.h"

namespace qe::tools {

class StageTool {
 public:
  StageTool(const std::string& program, const std::string& summary, const std::string& examples);

  CommandLine& command_line() { return command_line_; }
  SessionOptions& session_options() { return session_options_; }
  void AddOptimizerOptions(OptimizerOptions& options);
  void AddShellCommand(ShellCommand command) { commands_.push_back(std::move(command)); }
  // Returns an exit status if the tool is already done, as after --help or a usage error.
  std::optional<int> Parse(int argc, char** argv);
  Language language() const { return session_options_.language; }
  bool reads_plans() const { return kind_ == ScriptKind::kPlans; }
  bool keeps_going() const { return keep_going_; }
  bool is_shell() const { return !text_ && !file_ && IsTerminal(stdin); }

  // These two read the input, report each failure, and return the exit status.
  int ForEachStatement(const std::function<absl::Status(const Source&)>& handle);
  int ForEachQuery(const std::function<absl::Status(Session&, const Query&)>& handle);
  // The same, for a tool that reads several files or keeps their queries. `handle` also hears of
  // each statement that fails. It reads `file` if that is given, and else the tool's own input.
  using HandleOutcome =
      std::function<absl::Status(const Source&, const absl::StatusOr<std::optional<Query>>&)>;
  int ForEachOutcome(Session& session, const std::optional<std::string>& file,
                     const HandleOutcome& handle);
  // Adds the tables that the options name. Returns false after reporting a failure.
  bool AddTablesTo(Session& session);

  // Prints to standard output, with a blank line between the outputs of two statements.
  void Print(std::string_view text);
  // The same without the blank line, for a format that has one line for each statement.
  void PrintLine(std::string_view line);
  // A line on standard error, after what has been printed.
  void Remark(std::string_view line);
  absl::Status PrintIfOk(const absl::StatusOr<std::string>& text);
  // Prints `text` once all the input has been read, and returns the exit status.
  int PrintLast(std::string_view text);
  // Ends one statement's output, and reports its failure. Returns whether to go on with a script.
  bool Finish(const absl::Status& outcome);
  int exit_status() const { return exit_status_; }

 private:
  int ForEachStatement(Session& session, const std::optional<std::string>& file,
                       const std::function<absl::Status(const Source&)>& handle);
  absl::StatusOr<std::optional<Query>> Prepare(Session& session, const Source& statement) const;

  std::string program_;
  CommandLine command_line_;
  std::optional<std::string> file_;
  std::optional<std::string> text_;
  TableFlags tables_;
  PromqlFlags promql_;
  ScriptKind kind_ = ScriptKind::kSql;
  bool keep_going_ = false;
  SessionOptions session_options_;
  const OptimizerOptions* optimizer_options_ = nullptr;
  std::vector<ShellCommand> commands_;

  ProgressLine progress_;
  OutputFile output_;
  bool printed_ = false;
  bool needs_blank_line_ = false;
  int exit_status_ = kSuccess;
};

// Prints the failure on standard error, and returns the exit status for it.
int ReportFailure(std::string_view program, const absl::Status& status);

}  // namespace qe::tools
