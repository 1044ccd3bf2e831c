// qe-plan: the optimizer's stages.
#include "engine/optimizer/rule_list.h"
#include "engine/session/reports.h"
#include "engine/session/stage_text.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

struct Request {
  StageView view = StageView::kBest;
  bool no_header = false;
  bool trace = false;
  std::optional<std::string> why_not;
  OptimizerOptions options;

  absl::StatusOr<std::string> Answer(const Query& query) const {
    if (why_not) return WhyNotText(query, *why_not, options);
    return StageText(query, view, options, !no_header);
  }
};

int Main(int argc, char** argv) {
  StageTool tool("qe-plan", "Prints what the optimizer makes of each query.",
                 "  qe-plan --data tables query.sql\n"
                 "  qe-plan --stage memo --rules JoinCommuteRule query.sql");
  Request request;
  bool list_rules = false;
  CommandLine& command_line = tool.command_line();
  command_line.AddChoice("--stage", "Default best",
                         {"rewritten", "memo", "canonical", "alternatives", "best", "physical"},
                         request.view);
  command_line.AddFlag("--no-header", "Only the operators, which cannot be read back",
                       request.no_header);
  command_line.AddFlag("--list-rules", "A line for each rule and each guard", list_rules);
  command_line.AddFlag("--trace", "First each numbered rule application, as a diff", request.trace);
  command_line.AddOption("--why-not", "RULE",
                         "In place of a plan, the guards and policies that declined",
                         [&](const std::string& rule) { request.why_not = rule; });
  tool.AddOptimizerOptions(request.options);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;

  if (request.why_not) {
    const absl::Status known = CheckOptions({.disabled_rules = {*request.why_not}});
    if (!known.ok()) return command_line.RefuseUsage(std::string(known.message()));
  }
  if (list_rules) {
    for (const std::string& name : ListRules(tool.language())) tool.Print(name + '\n');
    return kSuccess;
  }
  return tool.ForEachQuery([&](Session&, const Query& query) {
    absl::Status traced =
        request.trace ? tool.PrintIfOk(TraceText(query, request.options)) : absl::OkStatus();
    return traced.ok() ? tool.PrintIfOk(request.Answer(query)) : traced;
  });
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
