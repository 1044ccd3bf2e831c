// qe-bind: the typed logical plan.
#include "engine/base/note.h"
#include "engine/plan/text/printer.h"
#include "engine/session/capture.h"
#include "tools/shared/stage_tool.h"

int main(int argc, char** argv) {
  qe::tools::StageTool tool("qe-bind", "Prints each query's typed logical plan.",
                            "  qe-bind -c \"SELECT region FROM 'sales.csv' WHERE amount > 10\"\n"
                            "  qe-bind query.sql | qe-plan --from plan | qe-run --from plan");
  bool no_header = false;
  tool.command_line().AddFlag("--no-header", "Only the operators, which cannot be read back",
                              no_header);
  bool without_rows = false;
  tool.command_line().AddFlag("--without-rows",
                              "Each table's facts and estimates in place of its rows or path",
                              without_rows);
  bool without_values = false;
  tool.command_line().AddFlag(
      "--without-values",
      "As --without-rows, with round bounds for each column's least and greatest value",
      without_values);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  const bool captures = without_rows || without_values;
  if (captures && tool.language() != qe::Language::kSql)
    return tool.command_line().RefuseUsage("--without-rows is for SQL");
  return tool.ForEachQuery([&](qe::Session&, const qe::Query& query) {
    if (no_header || !captures) {
      tool.Print(no_header ? qe::PrintTree(query.plan.root) : qe::PrintQuery(query));
      return absl::OkStatus();
    }
    const absl::StatusOr<qe::Capture> capture = qe::CaptureWithoutRows(query, without_values);
    if (!capture.ok()) return capture.status();
    tool.Print(capture->text);
    if (!capture->gives_same_plan) {
      const qe::Place place = query.source.PlaceOf(query.plan.root->span());
      tool.Remark(qe::Note{place.file, place.line,
                           "without its columns' exact ranges, this query gets another plan"}
                      .Text());
    }
    return absl::OkStatus();
  });
}
