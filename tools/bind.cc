// qe-bind: the typed logical plan.
#include "engine/plan/text/printer.h"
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
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  if (without_rows && tool.language() != qe::Language::kSql)
    return tool.command_line().RefuseUsage("--without-rows is for SQL");

  return tool.ForEachQuery([&](qe::Session&, const qe::Query& query) {
    tool.Print(no_header ? qe::PrintTree(query.plan.root) : qe::PrintQuery(query, !without_rows));
    return absl::OkStatus();
  });
}
