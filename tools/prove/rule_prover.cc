#include "tools/prove/rule_prover.h"

#include "prover/rule_proofs.h"

#include "engine/base/text.h"
#include "engine/optimizer/journal.h"
#include "engine/plan/text/table_text.h"
#include "engine/session/status.h"
#include "fuzz/reduce/table_script.h"
#include "tools/prove/effort_flags.h"

namespace qe::tools {
namespace {

using VerdictKind = prover::Verdict::Kind;

std::string PremisesAsText(const Premises& premises, const Query& query) {
  std::string text;
  for (const auto& [name, facts] : premises) {
    const TableSchema& table = *query.tables.by_name.at(name).schema();
    const auto print = [&](const ObservedFact& fact) { return PrintFact(table, fact); };
    text += fmt::format("{} {} has {}", text.empty() ? ", if" : " and", name,
                        Joined(facts, ", ", print));
  }
  return text;
}

std::string CounterexampleAsText(const prover::RuleProof& proof) {
  const prover::Counterexample& found = *proof.verdict.counterexample;
  return fmt::format("plan (- before, + after):\n{}tables:\n{}rows (- right, + wrong):\n{}",
                     Indented(Application{.before = proof.before, .after = proof.after}.Diff()),
                     Indented(fuzz::TablesScript(found.tables)), Indented(found.diff));
}

}  // namespace

RuleProver::RuleProver(StageTool& tool) : tool_(tool) {
  tool.command_line().AddFlag(
      "--prove", "In place of a plan, check each rule application on all small databases",
      is_wanted_);
  AddEffortFlags(tool.command_line(), effort_);
}

int RuleProver::Run(const OptimizerOptions& options) {
  if (tool_.language() != Language::kSql)
    return tool_.command_line().RefuseUsage("--prove takes only SQL");
  tool_.ForEachQuery([&](Session&, const Query& query) {
    return Guarded(&query.source, [&] {
      if (query.plan.stage != Stage::kBound || LanguageOf(*query.plan.root) != Language::kSql)
        Fail(ErrorCategory::kInput, std::nullopt, "--prove needs an SQL query, or its bound plan");
      const Place place = query.source.PlaceOf({});
      tool_.Print(fmt::format("{}:{}\n", place.file, place.line));
      prover::ProveRules(query, options, effort_,
                         [&](const prover::RuleProof& proof) { Report(proof, query); });
    });
  });
  const int status = tool_.PrintLast(fmt::format(
      "applications: {} bounded, {} unknown, {} differ\n", counts_[VerdictKind::kBounded],
      counts_[VerdictKind::kUnknown], counts_[VerdictKind::kDiffer]));
  return has_counterexample_ ? kMismatch : status;
}

void RuleProver::Report(const prover::RuleProof& proof, const Query& query) {
  const prover::Verdict& verdict = proof.verdict;
  if (proof.number > 0) ++counts_[verdict.kind];
  std::string text =
      proof.number > 0 ? fmt::format("{} {}", proof.number, proof.rule) : "all together";
  text += fmt::format(": {}", NameOf(verdict.kind));
  if (verdict.kind == VerdictKind::kBounded) text += " at " + RowsATable(verdict.bound);
  text += verdict.kind == VerdictKind::kUnknown ? ", since " + verdict.reason
                                                : PremisesAsText(proof.premises, query);
  text += '\n';
  if (verdict.counterexample) text += Indented(CounterexampleAsText(proof));
  has_counterexample_ = has_counterexample_ || verdict.counterexample.has_value();
  tool_.Print(Indented(text));
}

}  // namespace qe::tools
