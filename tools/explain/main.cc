// qe-explain: the EXPLAIN report.
#include "engine/base/text.h"
#include "engine/optimizer/memo/extraction.h"
#include "engine/session/race.h"
#include "engine/session/reports.h"
#include "tools/shared/budget_flags.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

enum class Format : uint8_t { kText, kJson, kHtml };

constexpr std::string_view kPage =
#include "page.inc"
    ;

std::string Page(const std::vector<std::string>& reports) {
  constexpr std::string_view kSlot = "REPORTS";
  const size_t slot = kPage.find(kSlot);
  std::string page(kPage.substr(0, slot));
  // In JSON a < stands only inside a string. Escaped, it cannot end the script element.
  for (const char c : '[' + Joined(reports, ",") + ']')
    page += c == '<' ? "\\u003c" : std::string(1, c);
  return page.append(kPage.substr(slot + kSlot.size()));
}

int Main(int argc, char** argv) {
  StageTool tool(
      "qe-explain",
      "Prints each query's bound plan, the search, and the chosen plan with its estimates.",
      "  qe-explain --data tables --analyze query.sql\n"
      "  qe-explain --format html script.sql > report.html");
  OptimizerOptions options;
  ExplainOptions how;
  Format format = Format::kText;
  tool.command_line().AddChoice("--format", "Default text; html is one page for all queries",
                                {"text", "json", "html"}, format);
  tool.command_line().AddFlag(
      "--analyze", "Run the chosen plan, and add each operator's actual rows and estimate error",
      how.analyze);
  tool.command_line().AddFlag("--timing", "As --analyze, and add each operator's time and memory",
                              how.timing);
  bool races = false;
  RaceOptions race;
  tool.command_line().AddFlag(
      "--race", "In place of the report, time the chosen plan beside the memo's alternatives",
      races);
  tool.command_line().AddNumber("--race-plans", "The most alternatives to run; default 24", 1,
                                AlternativeCaps().total, race.plans);
  tool.command_line().AddOption("--race-cap", "DURATION",
                                "For each run of one; default twice the chosen plan's time",
                                [&](const std::string& text) { race.cap = ParseTimeout(text); });
  tool.command_line().AddNumber("--threads",
                                "For --timing and --race; default one for each usable core", 1,
                                kMaxThreads, tool.session_options().threads);
  tool.AddOptimizerOptions(options);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  how.analyze |= how.timing;
  how.threads = race.threads = tool.session_options().threads;
  if (!races && (race.plans != RaceOptions().plans || race.cap != RaceOptions().cap))
    return tool.command_line().RefuseUsage("--race-plans and --race-cap need --race");
  if (races && (how.analyze || format != Format::kText))
    return tool.command_line().RefuseUsage(
        "--race goes with none of --analyze, --timing and --format");
  if (races)
    return tool.ForEachQuery([&](Session&, const Query& query) {
      return tool.PrintIfOk(RaceReport(query, options, race));
    });
  if (format != Format::kText) how.format = ExplainOptions::Format::kJson;

  std::vector<std::string> reports;
  const int status = tool.ForEachQuery([&](Session&, const Query& query) {
    const absl::StatusOr<std::string> report = ExplainReport(query, options, how);
    if (format != Format::kHtml) return tool.PrintIfOk(report);
    if (report.ok()) reports.push_back(*report);
    return report.status();
  });
  return reports.empty() ? status : tool.PrintLast(Page(reports));
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
