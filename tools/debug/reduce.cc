// qe-reduce: a small script with the same failure.
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "fuzz/against/peer_checker.h"
#include "fuzz/reduce/reducer.h"
#include "tools/debug/case_tool.h"
#include "tools/debug/outside_command.h"
#include "tools/debug/peer_flags.h"
#include "tools/shared/optimizer_flags.h"

namespace qe::tools {
namespace {

// Whatever status the command gives the original is the one to keep. That serves both a test that
// succeeds on an interesting script, and a tool that crashes on one.
int ReduceWithCommand(const CaseTool& tool, const std::string& command) {
  constexpr int kCannotRun = 126;
  constexpr int kNotFound = 127;
  const Language language = tool.dialect().language;
  const OutsideCommand test(command, kLanguageNames[static_cast<size_t>(language)]);
  const int status = test.Run(tool.script());
  if (status == kCannotRun || status == kNotFound)
    Fail(ErrorCategory::kInput, std::nullopt, "the shell cannot run the test command");
  if (test.Run("") == status) {
    Fail(ErrorCategory::kInput, std::nullopt,
         "the test exits with {} on this script and on an empty one, so it shows no failure",
         status);
  }
  const std::string reduced =
      fuzz::Reduce(language, tool.file(), tool.script(),
                   [&](const std::string& script) { return test.Run(script) == status; });
  fmt::print("{} The test exits with {}.\n{}", tool.dialect().comment(), status, reduced);
  return kSuccess;
}

int ReduceFailure(const CaseTool& tool) {
  fuzz::FailureFinder finder = tool.Finder();
  const std::optional<fuzz::Failure> failure = tool.FindFailure(finder);
  if (!failure) {
    Fail(ErrorCategory::kInput, std::nullopt,
         "nothing to reduce: qe-run --verify finds no failure in {}{}", tool.file(),
         finder.gaps().empty() ? "" : ", but is incomplete: " + finder.gaps().front());
  }
  const auto [script, dialect] = finder.Reduced(*failure, tool.file(), tool.script());
  fmt::print("{} Fails under: qe-run --verify{}{}\n{}", dialect.comment(), SpellDialect(dialect),
             SpellOptimizerFlags(tool.options()), script);
  return kSuccess;
}

int ReduceDisagreement(const CaseTool& tool, const PeerFlags& against) {
  const std::unique_ptr<fuzz::Peer> peer = against.Start();
  fuzz::PeerChecker checker(*peer, tool.options(), against.left_out());
  fuzz::FailureFinder finder = tool.Finder();
  finder.CompareWith(checker);
  const std::optional<fuzz::Failure> failure = tool.FindFailure(finder);
  if (!failure) {
    Fail(
        ErrorCategory::kInput, std::nullopt,
        "nothing to reduce: {} agrees on {} of the {} queries in {}{}", peer->version(),
        finder.checked_queries(), finder.checked_queries() + finder.gaps().size(), tool.file(),
        Joined(finder.gaps(), "", [](const std::string& gap) { return "; not compared: " + gap; }));
  }
  if (!failure->is_mismatch)
    Fail(ErrorCategory::kInput, std::nullopt, "nothing to reduce: {}", failure->diagnostic);
  const std::string script = finder.Reduced(*failure, tool.file(), tool.script()).script;
  const fuzz::Failure reduced = finder.Find(tool.file(), script).value_or(*failure);
  fmt::print("{}{}", Prefixed("-- ", "Disagreement in " + reduced.diagnostic), script);
  return kSuccess;
}

int Main(int argc, char** argv) {
  CaseTool tool("qe-reduce", "Shrinks a failing seed or script, query and data together.",
                "  qe-reduce --seed 17 > small.sql\n"
                "  qe-reduce --against duckdb --seed 17\n"
                "  qe-reduce --against-command 'python3 adapter.py' wrong.sql\n"
                "  qe-reduce --lang promql --series dump.txt -c 'a / b' > small.promql\n"
                "  qe-reduce --test 'old/bin/qe-run \"$1\"' crash.sql");
  std::optional<std::string> command;
  tool.command_line().AddOption(
      "--test", "COMMAND",
      "Keep this shell command's exit status; the script's path is $1, or is appended",
      [&](const std::string& text) { command = text; });
  PeerFlags against;
  against.AddTo(tool.command_line());
  return tool.Run(argc, argv, [&] {
    if (const std::optional<std::string> problem = against.Problem())
      return tool.command_line().RefuseUsage(*problem);
    if (against.is_wanted() && (command || tool.dialect().language != Language::kSql))
      return tool.command_line().RefuseUsage("--against takes neither PromQL nor --test");
    if (against.is_wanted()) return ReduceDisagreement(tool, against);
    if (command && tool.has_table_flags())
      return tool.command_line().RefuseUsage(
          "with --test, give --table, --data and --series to the command");
    return command ? ReduceWithCommand(tool, *command) : ReduceFailure(tool);
  });
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
