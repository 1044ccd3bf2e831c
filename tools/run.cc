// qe-run: results.
#include <algorithm>
#include <chrono>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/promql_table.h"
#include "engine/io/table_writer.h"
#include "engine/session/status.h"
#include "engine/verify/verifier.h"
#include "tools/chart/page.h"
#include "tools/chart/query_chart.h"
#include "tools/shared/budget_flags.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"
#include "tools/shell/vertical_view.h"

namespace qe::tools {
namespace {

constexpr size_t kRowsInShell = 40;

constexpr size_t kMaxVectorSize = 1 << 20;

// The choices of --format, in order.
enum class Layout : uint8_t { kTable, kCsv, kJson, kJsonLines, kVertical, kHtml };

ResultFormat FormatOf(Layout layout, bool spreadsheet_safe) {
  if (layout == Layout::kJson) return ResultFormat::kJson;
  if (layout == Layout::kJsonLines) return ResultFormat::kJsonLines;
  if (layout != Layout::kCsv) return ResultFormat::kTable;
  return spreadsheet_safe ? ResultFormat::kSpreadsheetCsv : ResultFormat::kCsv;
}

// Says on standard error what was covered. A mismatch is an internal error. Checking no plan at all
// is a `limit` error, except for EXPLAIN, which has none to check.
absl::Status Verify(StageTool& tool, Verifier& verifier, const Query& query,
                    const OptimizerOptions& options) {
  const absl::StatusOr<Verdict> verdict = Guarded(
      &query.source, [&] { return verifier.Verify(query.plan.root, query.tables, {options}); });
  if (!verdict.ok()) return verdict.status();
  tool.Remark(verdict->Summary());
  if (!verdict->mismatch) {
    if (!verdict->plans.empty() || query.plan.root->As<Explain>() != nullptr)
      return absl::OkStatus();
    return StatusOf(Error(ErrorCategory::kLimit, "--verify checked no plan", std::nullopt,
                          "verify on smaller tables, or run the query without --verify"),
                    &query.source);
  }
  const Place place = query.source.PlaceOf({});
  return absl::InternalError(fmt::format("{}:{}:{}: mismatch in {}", Printable(place.file),
                                         place.line, place.column, Trim(verdict->mismatch->text)));
}

void PrintAnnotations(StageTool& tool, const PromqlResult& result) {
  for (const std::string& warning : result.warnings) tool.Remark(Printable(warning));
  for (const std::string& info : result.infos) tool.Remark(Printable(info));
}

Result ReadableRows(const PromqlResult& result) {
  return Tabulated(result, TimeSpelling::kReadable);
}

void PrintShortened(StageTool& tool, const SpooledResult& result) {
  const auto print = [&](std::string_view text) { tool.Print(text); };
  const TableRoom room{kRowsInShell, TerminalWidth(stdout)};
  if (!(result.promql ? WriteTable(ResultPieces::Of(ReadableRows(*result.promql)), print, room)
                      : WriteTable(ResultPieces::Of(result), print, room)))
    tool.Remark("To see everything, type .shorten off");
}

int Main(int argc, char** argv) {
  StageTool tool("qe-run", "Runs each query and prints its result.",
                 "  qe-run -c \"SELECT region, SUM(amount) FROM 'sales.csv' GROUP BY region\"\n"
                 "  qe-run --data tables --format csv query.sql\n"
                 "  qe-run --lang promql --series metrics.om -c 'sum(rate(requests_total[5m]))'");
  RunOptions options;
  Layout layout = Layout::kTable;
  bool spreadsheet_safe = false;
  bool timing = false;
  bool verify = false;
  CommandLine& command_line = tool.command_line();
  const std::vector<std::string> formats = {"table", "csv", "json", "jsonl", "vertical"};
  // A page is printed at the end, so the shell's .format cannot choose one.
  std::vector<std::string> formats_and_page = formats;
  formats_and_page.emplace_back("html");
  command_line.AddChoice("--format", "Default table; html draws PromQL's results on one page",
                         formats_and_page, layout);
  command_line.AddFlag("--spreadsheet-safe", "CSV in which no text can be taken for a formula",
                       spreadsheet_safe);
  command_line.AddChoice("--engine", "Default auto", {"auto", "vectorized", "interpreted"},
                         options.engine);
  command_line.AddOption("--plan", "best|bound|rewritten|canonical|N",
                         "N: one memo alternative, from 0; default best",
                         [&](const std::string& text) { options.plan = ParsePlanChoice(text); });
  command_line.AddNumber("--threads", "Default one for each usable core", 1, kMaxThreads,
                         tool.session_options().threads);
  command_line.AddNumber("--morsel-size", "The most rows in one thread's task", 1, UINT32_MAX,
                         options.vectors.morsel_size);
  command_line.AddNumber("--vector-size", "The most rows in one batch", 1, kMaxVectorSize,
                         options.vectors.vector_size);
  command_line.AddNumber("--stress", "Force some fast paths on or off, as a mismatch's report says",
                         0, UINT32_MAX, options.vectors.stress);
  command_line.AddFlag("--spill", "Make every operator spill, as a mismatch's report says",
                       options.vectors.spills);
  command_line.AddFlag("--verify", "First run every plan on both engines, and compare them",
                       verify);
  command_line.AddFlag("--timing", "The time to plan and run each query, on standard error",
                       timing);
  tool.AddOptimizerOptions(options.optimizer);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  if (spreadsheet_safe && layout != Layout::kTable && layout != Layout::kCsv)
    return command_line.RefuseUsage("--spreadsheet-safe is only for CSV");
  if (spreadsheet_safe) layout = Layout::kCsv;
  if (layout == Layout::kHtml && tool.language() == Language::kSql && !tool.reads_plans())
    return command_line.RefuseUsage("--format html needs --lang promql");

  bool shortens = tool.is_shell();
  tool.AddShellCommand({".format", formats, "How results are printed",
                        [&](size_t choice) { layout = static_cast<Layout>(choice); }});
  tool.AddShellCommand(
      {".shorten", {"on", "off"}, "Fit long and wide tables to the screen", [&](size_t choice) {
         shortens = choice == 0;
       }});
  tool.AddShellCommand({".timing", {"on", "off"}, "Print each query's time", [&](size_t choice) {
                          timing = choice == 0;
                        }});

  tool.session_options().writes_files = true;

  Verifier verifier;
  std::string charts;
  const int exit_status = tool.ForEachQuery([&](Session& session, const Query& query) {
    if (absl::Status status =
            verify ? Verify(tool, verifier, query, options.optimizer) : absl::OkStatus();
        !status.ok())
      return status;
    const auto start = std::chrono::steady_clock::now();
    const absl::StatusOr<SpooledResult> result = session.Spool(query, options);
    const std::chrono::duration<double, std::milli> elapsed =
        std::chrono::steady_clock::now() - start;
    if (timing) tool.Remark(fmt::format("time: {:.3f} ms", elapsed.count()));
    if (!result.ok()) return result.status();
    absl::Status written;
    const auto print = [&](std::string_view text) { tool.Print(text); };
    if (layout == Layout::kHtml) {
      if (!result->promql)
        return StatusOf(Error(ErrorCategory::kUnsupported, "--format html draws only PromQL"),
                        &query.source);
      charts += QueryChart(query, *result->promql, session.options().promql.lookback);
    } else if (layout == Layout::kVertical && result->promql) {
      WriteVertically(ResultPieces::Of(ReadableRows(*result->promql)), print);
    } else if (layout == Layout::kVertical) {
      WriteVertically(ResultPieces::Of(*result), print);
    } else if (shortens && IsTerminal(stdout) && layout == Layout::kTable &&
               query.plan.root->As<Explain>() == nullptr) {
      PrintShortened(tool, *result);
    } else {
      written = session.Write(*result, FormatOf(layout, spreadsheet_safe), print);
    }
    if (result->promql && layout != Layout::kJson) PrintAnnotations(tool, *result->promql);
    return written;
  });
  return charts.empty() ? exit_status : tool.PrintLast(HtmlPage("qe-run", charts));
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
