// qe-suite: runs other engines' test files.
#include "engine/base/text.h"
#include "engine/session/status.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"
#include "tools/suite/runner.h"

namespace qe::suite {
namespace {

using tools::CommandLine;

struct Tally {
  size_t passed = 0;
  size_t failed = 0;
  size_t skipped = 0;
  size_t partly_verified = 0;
  bool found_fault = false;
};

void RunRecords(const std::vector<Record>& records, const Settings& settings, bool lists,
                Tally& tally) {
  Runner runner(settings);
  for (const Record& record : records) {
    const std::optional<std::string> failure = record.skipped ? std::nullopt : runner.Check(record);
    if (!failure && !record.is_query) continue;
    const std::string place = fmt::format("{}:{}", Printable(record.file), record.line);
    if (failure) fmt::print(stderr, "{}: {}\n", place, Trim(*failure));
    ++(failure ? tally.failed : record.skipped ? tally.skipped : tally.passed);
    if (lists) fmt::print("{} {}\n", failure ? "FAIL" : record.skipped ? "SKIP" : "PASS", place);
  }
  tally.partly_verified += runner.partly_verified();
  tally.found_fault |= runner.found_fault();
}

int Main(int argc, char** argv) {
  CommandLine command_line(
      "qe-suite",
      "Runs test files in the formats of SQLite and DataFusion, and goes on after a failure.",
      "  qe-suite --style sqlite select1.test\n"
      "  qe-suite --style datafusion --verify --list joins.slt");
  Settings settings;
  bool lists = false;
  std::vector<std::string> files;
  command_line.AddOption("FILE", "...", "Each starts from an empty database",
                         [&](const std::string& path) { files.push_back(path); });
  command_line.AddChoice("--style", "The files' format; default sqlite",
                         {"sqlite", "datafusion", "promql"}, settings.style);
  command_line.AddChoice("--engine", "Default auto", {"auto", "vectorized", "interpreted"},
                         settings.run.engine);
  command_line.AddFlag("--verify", "Also run every plan on both engines, and compare them",
                       settings.verify);
  command_line.AddFlag("--list", "PASS, FAIL or SKIP for each query", lists);
  tools::AddOptimizerFlags(command_line, settings.run.optimizer);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;
  if (const std::optional<int> status =
          tools::CheckOptimizerFlags(command_line, "qe-suite", settings.run.optimizer))
    return *status;
  if (files.empty()) return command_line.RefuseUsage("give at least one FILE");
  if (settings.style == Style::kPromql) {
    fmt::print(stderr, "qe-suite: unsupported error: PromQL is not supported\n");
    return tools::kFailure;
  }

  Tally tally;
  for (const std::string& file : files) {
    const auto records = Guarded(nullptr, [&] { return ReadRecords(file, settings.style); });
    if (records.ok()) {
      RunRecords(*records, settings, lists, tally);
    } else {
      tools::ReportFailure("qe-suite", records.status());
      ++tally.failed;
    }
  }
  if (tally.partly_verified > 0)
    fmt::print(stderr, "qe-suite: verification met a cap on {} queries\n", tally.partly_verified);
  fmt::print("{} passed, {} failed, {} skipped\n", tally.passed, tally.failed, tally.skipped);
  if (tally.found_fault) return tools::kMismatch;
  return tally.failed > 0 ? tools::kFailure : tools::kSuccess;
}

}  // namespace
}  // namespace qe::suite

int main(int argc, char** argv) { return qe::suite::Main(argc, argv); }
