// qe-bisect: the stage, and the rule application, at which an answer goes wrong.
#include "engine/verify/bisect.h"

#include <filesystem>
#include <fstream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/debug/case_tool.h"
#include "tools/shared/optimizer_flags.h"

namespace qe::tools {
namespace {

// A mistyped --golden must not cost anyone a file, least of all the script itself.
void RefuseToOverwrite(const std::string& path) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(path, absent) &&
      std::filesystem::file_size(path, absent) > 0)
    Fail(ErrorCategory::kInput, std::nullopt, "'{}' exists; remove it, or name another file", path);
}

void WriteGolden(const std::string& path, const fuzz::Reduction& reduced, const Culprit& culprit,
                 const OptimizerOptions& options) {
  const auto& [script, dialect] = reduced;
  const bool raises =
      !Session(dialect.ForSession(1))
           .Execute(script, {.engine = Engine::kInterpreted, .plan = {Stage::kBound}})
           .ok();
  // After END. lit reads no more, so no text in the script can pass for a command.
  const std::string golden = fmt::format(
      "{0} RUN: {1}qe-run --verify{2} %s\n{0} END.\n\n{0} {3} must keep this query's {4}.\n{5}",
      dialect.comment(), raises ? "%exit 1 " : "",
      SpellDialect(dialect) + SpellOptimizerFlags(options),
      culprit.rule.empty() ? "Every plan and engine" : culprit.rule, raises ? "error" : "answer",
      script);
  if (!(std::ofstream(path) << golden << std::flush))
    Fail(ErrorCategory::kInput, std::nullopt, "cannot write '{}'", path);
}

int ReportNoMismatch(const CaseTool& tool, fuzz::FailureFinder& finder) {
  if (const std::optional<std::string> mismatch = tool.FindFrontEndMismatch(finder.verifier())) {
    fmt::print("stage: front end\nerror:\n{}", Indented(*mismatch));
    return kMismatch;
  }
  if (finder.checked_queries() == 0)
    Fail(ErrorCategory::kInput, std::nullopt, "{} holds no query", tool.file());
  if (finder.gaps().empty()) {
    fmt::print("no mismatch: every plan agrees on both engines\n");
  } else {
    fmt::print("no mismatch, but not every plan was checked:\n{}",
               Indented(Joined(finder.gaps(), "\n")));
  }
  return kSuccess;
}

int BisectCase(const CaseTool& tool, const std::optional<std::string>& golden) {
  if (golden) RefuseToOverwrite(*golden);
  fuzz::FailureFinder finder = tool.Finder();
  const std::optional<fuzz::Failure> failure = tool.FindFailure(finder);
  if (failure && !failure->query) {
    fmt::print(stderr, "{}\n", failure->diagnostic);
    return failure->is_mismatch ? kMismatch : kFailure;
  }
  if (!failure || !failure->is_mismatch) return ReportNoMismatch(tool, finder);

  const Query& query = *failure->query;
  const std::optional<Culprit> culprit =
      Bisect(finder.verifier(), query.plan.root, query.tables, failure->options);
  if (!culprit)
    Fail(ErrorCategory::kInternal, std::nullopt, "the mismatch does not show on a second run");
  fmt::print("query:\n{}{}",
             Indented(Joined(SplitLines(Trim(query.source.text())), "\n", Printable)),
             culprit->report);
  if (golden) {
    WriteGolden(*golden, finder.Reduced(*failure, tool.file(), tool.script()), *culprit,
                tool.options());
    fmt::print("golden: {}\n", *golden);
  }
  return kMismatch;
}

int Main(int argc, char** argv) {
  CaseTool tool("qe-bisect",
                "Names the stage, and the rule application, at which a seed or script goes wrong.",
                "  qe-bisect --seed 17\n"
                "  qe-bisect wrong.sql --golden goldens/rules/found.sql");
  std::optional<std::string> golden;
  tool.command_line().AddOption(
      "--golden", "FILE",
      "Write the reduced case as a lit test, which fails until the fault is fixed",
      [&](const std::string& path) { golden = path; });
  return tool.Run(argc, argv, [&] { return BisectCase(tool, golden); });
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
