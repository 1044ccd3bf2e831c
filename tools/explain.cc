// qe-explain: the EXPLAIN report.
#include "tools/shared/stage_tool.h"

int main(int argc, char** argv) {
  qe::tools::StageTool tool(
      "qe-explain",
      "Prints each query's bound plan, the search, and the chosen plan with its estimates.",
      "  qe-explain --data tables query.sql\n"
      "  qe-explain --cost-model basic script.sql");
  qe::OptimizerOptions options;
  enum class Format : uint8_t { kText } format = Format::kText;
  tool.command_line().AddChoice("--format", "Default text", {"text"}, format);
  tool.AddOptimizerOptions(options);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;

  return tool.ForEachQuery([&](qe::Session&, const qe::Query& query) {
    return tool.PrintIfOk(qe::ExplainText(query, options));
  });
}
