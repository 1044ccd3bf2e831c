// qe-plan: the optimizer's stages.
#include "engine/optimizer/rule_list.h"
#include "engine/session/emitted_sql.h"
#include "engine/session/reports.h"
#include "engine/session/stage_text.h"
#include "engine/session/status.h"
#include "tools/prove/rule_prover.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

struct Request {
  StageView view = StageView::kBest;
  bool no_header = false;
  bool trace = false;
  bool uses_observed = false;
  std::optional<std::string> why_not;
  OptimizerOptions options;
  enum class Emit : uint8_t { kPlan, kSql } emit = Emit::kPlan;
  SqlDialect dialect = SqlDialect::kQe;
  std::optional<PlanChoice> plan;  // In place of `view`.

  absl::StatusOr<std::string> Text(const Session& session, const Query& planned) const {
    if (emit == Emit::kPlan) return StageText(planned, StageView::kBound, options, !no_header);
    return Guarded(&planned.source, [&] {
      return (uses_observed ? PremisesAsComments(planned) : "") +
             SqlOf(planned, dialect, session.TableNames());
    });
  }

  bool lists_premises() const { return emit == Emit::kSql ? uses_observed : !no_header; }

  absl::StatusOr<std::string> AlternativesAsSql(const Session& session, const Query& query) const {
    const absl::StatusOr<AlternativeQueries> list =
        (lists_premises() ? ListAlternativesToSave : ListAlternatives)(query, options);
    if (!list.ok()) return list.status();
    std::string text;
    for (size_t i = 0; i < list->queries.size(); ++i) {
      const absl::StatusOr<std::string> sql = Text(session, list->queries[i]);
      if (!sql.ok()) return sql.status();
      text += fmt::format("-- alternative {}\n{}", i, *sql);
    }
    return list->complete ? text : text + "-- the memo holds more alternatives than these\n";
  }

  PlanChoice Choice() const {
    if (plan) return *plan;
    return {view == StageView::kBound       ? Stage::kBound
            : view == StageView::kRewritten ? Stage::kRewritten
            : view == StageView::kCanonical ? Stage::kCanonical
                                            : Stage::kBest};
  }

  absl::StatusOr<std::string> Answer(const Session& session, const Query& query) const {
    if (why_not) return WhyNotText(query, *why_not, options);
    if (emit == Emit::kPlan && !plan) return StageText(query, view, options, !no_header);
    if (view == StageView::kAlternatives && !plan) return AlternativesAsSql(session, query);
    if (Choice().stage == Stage::kBest && query.plan.stage != Stage::kBound)
      return Text(session, query);
    const absl::StatusOr<Query> planned =
        (lists_premises() ? OptimizeToSave : Optimize)(query, Choice(), options);
    return planned.ok() ? Text(session, *planned) : planned.status();
  }
};

int Main(int argc, char** argv) {
  StageTool tool("qe-plan", "Prints what the optimizer makes of each query.",
                 "  qe-plan --data tables query.sql\n"
                 "  qe-plan --stage memo --rules JoinCommuteRule query.sql\n"
                 "  qe-plan --prove --rules LeftJoinToInnerRule query.sql\n"
                 "  qe-plan --emit sql --dialect postgres --plan 2 query.sql");
  Request request;
  bool list_rules = false;
  CommandLine& command_line = tool.command_line();
  command_line.AddChoice(
      "--stage", "Default best",
      {"rewritten", "memo", "canonical", "alternatives", "best", "physical", "bound"},
      request.view);
  command_line.AddOption("--plan", "best|bound|rewritten|canonical|N",
                         "As --stage; N: one memo alternative, from 0",
                         [&](const std::string& text) { request.plan = ParsePlanChoice(text); });
  command_line.AddChoice("--emit", "sql: the plan as a query", {"plan", "sql"}, request.emit);
  command_line.AddChoice("--dialect", "Of --emit sql; default qe",
                         {kDialectNames.begin(), kDialectNames.end()}, request.dialect);
  command_line.AddFlag("--observed", "Let --emit sql rest on what holds of today's rows only",
                       request.uses_observed);
  command_line.AddFlag("--no-header", "Only the operators, which cannot be read back",
                       request.no_header);
  command_line.AddFlag("--list-rules", "A line for each rule and each guard", list_rules);
  command_line.AddFlag("--trace", "First each numbered rule application, as a diff", request.trace);
  command_line.AddOption("--why-not", "RULE",
                         "In place of a plan, the guards and policies that declined",
                         [&](const std::string& rule) { request.why_not = rule; });
  RuleProver prover(tool);
  tool.AddOptimizerOptions(request.options);
  if (const std::optional<int> status = tool.Parse(argc, argv)) return *status;
  if (request.plan && request.view != StageView::kBest)
    return command_line.RefuseUsage("give only one of --plan and --stage");
  if (request.emit == Request::Emit::kPlan && request.dialect != SqlDialect::kQe)
    return command_line.RefuseUsage("--dialect needs --emit sql");
  if (request.emit == Request::Emit::kPlan && request.uses_observed)
    return command_line.RefuseUsage("--observed needs --emit sql");
  if (request.emit == Request::Emit::kSql &&
      (request.view == StageView::kMemo || request.view == StageView::kPhysical))
    return command_line.RefuseUsage("a memo or a physical plan cannot be written as SQL");

  if (request.why_not) {
    const absl::Status known = CheckOptions({.disabled_rules = {*request.why_not}});
    if (!known.ok()) return command_line.RefuseUsage(std::string(known.message()));
  }
  if (list_rules) {
    for (const std::string& name : ListRules(tool.language())) tool.Print(name + '\n');
    return kSuccess;
  }
  if (prover.is_wanted()) return prover.Run(request.options);
  return tool.ForEachQuery([&](Session& session, const Query& given) {
    const bool for_any_data = request.emit == Request::Emit::kSql && !request.uses_observed;
    const absl::StatusOr<Query> query = for_any_data ? ForAnyData(given) : given;
    if (!query.ok()) return query.status();
    absl::Status traced =
        request.trace ? tool.PrintIfOk(TraceText(*query, request.options)) : absl::OkStatus();
    return traced.ok() ? tool.PrintIfOk(request.Answer(session, *query)) : traced;
  });
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
