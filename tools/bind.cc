// qe-bind: the typed logical plan.
#include "engine/plan/printer.h"
#include "tools/shared/stage_tool.h"

int main(int argc, char** argv) {
  qe::tools::StageTool tool("qe-bind", "Prints each query's typed logical plan.",
                            "  qe-bind -c \"SELECT region FROM 'sales.csv' WHERE amount > 10\"\n"
                            "  qe-bind query.sql | qe-plan --from plan | qe-run --from plan");
  bool no_header = false;
  tool.command_line().AddFlag("--no-header", "Only the operators, which cannot be read back",
                              no_header);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;

  return tool.ForEachQuery([&](qe::Session&, const qe::Query& query) {
    tool.Print(no_header ? qe::PrintTree(query.plan.root) : qe::PrintQuery(query));
    return absl::OkStatus();
  });
}
