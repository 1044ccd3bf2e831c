// qe-suite: runs other engines' test files.
#include <algorithm>

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/session/status.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"
#include "tools/suite/promql_runner.h"
#include "tools/suite/runner.h"

namespace qe::suite {
namespace {

using tools::CommandLine;

struct Tally {
  // What is no query counts only if it fails.
  void Count(std::string_view file, size_t line, bool is_query, bool is_skipped,
             const std::optional<std::string>& failure) {
    if (!failure && !is_query) return;
    const std::string place = fmt::format("{}:{}", Printable(file), line);
    if (failure) fmt::print(stderr, "{}: {}\n", place, Trim(*failure));
    ++(failure ? failed : is_skipped ? skipped : passed);
    if (lists) fmt::print("{} {}\n", failure ? "FAIL" : is_skipped ? "SKIP" : "PASS", place);
  }

  bool lists = false;
  size_t passed = 0;
  size_t failed = 0;
  size_t skipped = 0;
};

// A file that was cut short, or is in another format, must not pass.
void RequireCases(const std::string& file, bool has_cases) {
  if (!has_cases) Fail(ErrorCategory::kInput, std::nullopt, "{} has no test", Quote(file, '\''));
}

void RunFile(const std::string& file, const Settings& settings, Verification& verification,
             Tally& tally) {
  if (settings.style == Style::kPromql) {
    InputFile input(file);
    PromqlRunner runner(settings, file, verification);
    const std::vector<Command> commands = ReadPromqlScript(file, input.ReadAll());
    for (const Command& command : commands) {
      tally.Count(file, command.line, std::holds_alternative<Eval>(command.action), false,
                  runner.Check(command));
    }
    RequireCases(file, std::ranges::any_of(commands, [](const Command& command) {
                   return !std::holds_alternative<Source>(command.action);
                 }));
    return;
  }
  Runner runner(settings, verification);
  const std::vector<Record> records = ReadRecords(file, settings.style);
  RequireCases(file, !records.empty());
  for (const Record& record : records) {
    tally.Count(record.file, record.line, record.is_query, record.skipped,
                record.skipped ? std::nullopt : runner.Check(record));
  }
}

int Main(int argc, char** argv) {
  CommandLine command_line(
      "qe-suite",
      "Runs test files in the formats of SQLite, DataFusion and Prometheus, and goes on after a "
      "failure.",
      "  qe-suite --style sqlite select1.test\n"
      "  qe-suite --style datafusion --verify --list joins.slt\n"
      "  qe-suite --style promql --engine vectorized functions.test");
  Settings settings;
  Tally tally;
  std::vector<std::string> files;
  command_line.AddOption("FILE", "...", "Each starts from an empty database",
                         [&](const std::string& path) { files.push_back(path); });
  command_line.AddChoice("--style", "The files' format; default sqlite",
                         {"sqlite", "datafusion", "promql"}, settings.style);
  command_line.AddChoice("--engine", "Default auto", {"auto", "vectorized", "interpreted"},
                         settings.run.engine);
  command_line.AddFlag("--verify", "Also run every plan on both engines, and compare them",
                       settings.verify);
  command_line.AddFlag("--list", "PASS, FAIL or SKIP for each query", tally.lists);
  tools::AddOptimizerFlags(command_line, settings.run.optimizer);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;
  if (const std::optional<int> status =
          tools::CheckOptimizerFlags(command_line, "qe-suite", settings.run.optimizer))
    return *status;
  if (files.empty()) return command_line.RefuseUsage("give at least one FILE");

  Verification verification;
  for (const std::string& file : files) {
    const absl::Status read =
        Guarded(nullptr, [&] { RunFile(file, settings, verification, tally); });
    if (read.ok()) continue;
    tools::ReportFailure("qe-suite", read);
    ++tally.failed;
  }
  if (verification.partly_verified > 0) {
    fmt::print(stderr, "qe-suite: verification met a cap on {} queries\n",
               verification.partly_verified);
  }
  fmt::print("{} passed, {} failed, {} skipped\n", tally.passed, tally.failed, tally.skipped);
  if (verification.found_fault) return tools::kMismatch;
  return tally.failed > 0 ? tools::kFailure : tools::kSuccess;
}

}  // namespace
}  // namespace qe::suite

int main(int argc, char** argv) { return qe::suite::Main(argc, argv); }
