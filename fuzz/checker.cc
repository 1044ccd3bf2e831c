#include "fuzz/checker.h"

#include "engine/plan/text/printer.h"
#include "engine/promql/formatter.h"
#include "engine/promql/parser.h"
#include "engine/session/status.h"
#include "engine/verify/paths.h"
#include "engine/verify/property_checker.h"
#include "fuzz/against/peer_tally.h"
#include "fuzz/estimate_check.h"
#include "fuzz/features.h"
#include "fuzz/later_data.h"
#include "fuzz/round_trip.h"
#include "fuzz/through_file.h"

namespace qe::fuzz {

// As many as a sampled query has, so that only the largest memos are sampled further.
constexpr size_t kEmittedPlans = kSampledAlternatives + 4;

Checker::Checker(const GeneratedCase& generated, Verifier& verifier, OptimizerOptions options)
    : language_(generated.dialect.language),
      session_(generated.dialect.ForSession(1)),
      tables_made_(session_.Execute(generated.tables).status()),
      verifier_(verifier),
      options_(std::move(options)) {}

void Checker::SetUp(const GeneratedQuery& query) {
  if (tables_made_.ok() && !query.setup.empty())
    tables_made_ = session_.Execute(query.setup).status();
}

Finding Checker::Check(const GeneratedQuery& query, PeerChecker& peer, PeerTally& tally) {
  SetUp(query);
  const absl::StatusOr<std::optional<Query>> bound =
      tables_made_.ok() ? session_.BindOrApply({"<generated>", query.text}) : tables_made_;
  if (!bound.ok())
    return {.mismatch = "the generator: " + std::string(bound.status().message()) + '\n'};
  const PeerFinding found = peer.Check(**bound);
  tally.Count(found);
  if (found.agreement != Agreement::kDisagrees) return {found.summary};
  return {found.summary, found.mismatch};
}

Finding Checker::Check(const GeneratedQuery& query, Coverage& coverage) {
  SetUp(query);
  FastPathLog fast_paths;
  const Verdict whole = Verify(query.text, query.breadth, &fast_paths);
  coverage.Count(query, whole);
  coverage.CountFastPaths(fast_paths);
  Finding finding{whole.Summary()};
  if (whole.mismatch) finding.mismatch = whole.mismatch->text;
  if (!query.file_extension.empty() && !whole.mismatch && whole.answer) {
    finding.summary +=
        fmt::format("\nthen through COPY to a {} file, and back", query.file_extension);
    finding.mismatch = CheckThroughFile(query, *whole.answer, whole.plans[0]->columns());
  }
  bool all_succeed = whole.answer.has_value();
  Rows together;
  for (const std::string& sql : query.parts) {
    const Verdict part = Verify(sql, query.breadth, nullptr);
    coverage.Count(query, part);
    finding.summary += '\n' + part.Summary();
    if (!finding.mismatch && part.mismatch) finding.mismatch = part.mismatch->text;
    all_succeed = all_succeed && part.answer.has_value();
    if (all_succeed) together.insert(together.end(), part.answer->begin(), part.answer->end());
  }
  if (!finding.mismatch && query.must_succeed && !all_succeed)
    finding.mismatch = "a query that cannot fail: it, or one of its parts, gave no rows\n";
  if (finding.mismatch || query.parts.empty() || !all_succeed) return finding;
  coverage.CountFeature(kPartsAddedUp);
  if (const auto difference = CompareAsBags(*whole.answer, together, whole.plans[0]->columns())) {
    finding.mismatch = "the rows of its parts together: " + *difference + '\n';
  }
  return finding;
}

Verdict Checker::Verify(const std::string& text, Breadth breadth, FastPathLog* fast_paths) {
  const absl::StatusOr<std::optional<Query>> prepared =
      tables_made_.ok() ? session_.BindOrApply({"<generated>", text}) : tables_made_;
  if (!prepared.ok())
    return {.mismatch =
                Mismatch{Mismatch::Kind::kInvariant,
                         "the generator: " + std::string(prepared.status().message()) + '\n'}};
  const Query& query = **prepared;
  const VerifyOptions options{.optimizer = options_,
                              .alternatives = breadth == Breadth::kCore    ? kCoreAlternatives
                                              : breadth == Breadth::kLarge ? kLargeAlternatives
                                                                           : kSampledAlternatives,
                              .fast_paths = fast_paths};
  Verdict verdict = verifier_.Verify(query.plan.root, query.tables, options);
  if (verdict.plans.empty()) return verdict;
  // The last plan is the one that most rules have had a hand in.
  std::vector<OperatorPtr> plans = {verdict.plans.front()};
  if (verdict.plans.size() > 1) plans.push_back(verdict.plans.back());
  for (const OperatorPtr& plan : plans) {
    for (const Sampling sampling : {Sampling::kOff, Sampling::kOn}) {
      if (verdict.mismatch || language_ != Language::kSql) break;
      if (const auto fault = CheckStricterIsNoLarger(plan, *MakeStatsCostModel(sampling)))
        verdict.mismatch = {Mismatch::Kind::kInvariant, *fault};
    }
  }
  if (breadth == Breadth::kLarge) return verdict;
  if (language_ == Language::kPromql && !verdict.mismatch) {
    if (const auto fault = CheckPromqlFormatting(text))
      verdict.mismatch = {Mismatch::Kind::kInvariant, *fault};
  }
  for (const OperatorPtr& plan : plans) {
    if (verdict.mismatch) break;
    if (const auto fault = CheckReadsBack(session_, query.WithPlan({plan})))
      verdict.mismatch = {Mismatch::Kind::kInvariant, *fault};
  }
  if (language_ != Language::kSql) return verdict;
  if (!verdict.mismatch && verdict.gaps.empty()) {
    if (const auto fault = CheckPlansOutliveData(query, options_))
      verdict.mismatch = {Mismatch::Kind::kInvariant, *fault};
  }
  // Evenly spaced, with the first and the last.
  const size_t count = std::min(verdict.plans.size(), kEmittedPlans);
  for (size_t i = 0; i < count && !verdict.mismatch; ++i) {
    const OperatorPtr& plan =
        verdict.plans[i * (verdict.plans.size() - 1) / std::max<size_t>(count - 1, 1)];
    if (const auto fault = CheckSqlRoundTrip(session_, query.WithPlan({plan})))
      verdict.mismatch = {Mismatch::Kind::kInvariant, *fault};
  }
  return verdict;
}

std::optional<std::string> CheckReadsBack(Session& session, const Query& query) {
  const absl::StatusOr<Query> read = session.ReadPlan({"<plan>", PrintQuery(query)});
  if (!read.ok()) return "plan text: " + std::string(read.status().message()) + '\n';
  const std::string before = PrintTree(query.plan.root);
  const std::string after = PrintTree(read->plan.root);
  if (before != after) return "plan text: this plan\n" + before + "reads back as\n" + after;
  if (query.plan.root->As<Explain>() != nullptr) return std::nullopt;
  // Equal texts would hide a field that the printer leaves out, or prints wrongly.
  const auto outcome_of = [](const Query& planned) {
    uint64_t steps = 100'000;
    PropertyChecker budget(steps);
    return OutcomeOnOracle(*planned.plan.root, planned.tables, budget);
  };
  const auto difference = Guarded(nullptr, [&] {
    const Outcome expected = outcome_of(query);
    return CompareOutcomes(expected, outcome_of(*read), [&](const Rows& rows) {
      return CompareExactly(std::get<Rows>(expected), rows, query.plan.root->columns());
    });
  });
  // A plan that takes the oracle too long has nothing to compare.
  if (absl::IsResourceExhausted(difference.status())) return std::nullopt;
  if (difference.ok() && !*difference) return std::nullopt;
  return fmt::format("plan text: read back, this plan gives another answer: {}\n{}",
                     difference.ok() ? **difference : std::string(difference.status().message()),
                     before);
}

std::optional<std::string> CheckPromqlFormatting(std::string_view statement) {
  const promql::ast::Statement parsed = promql::Parse(statement);
  const std::string formatted = promql::FormatStatement(parsed);
  const auto again = Guarded(nullptr, [&] { return promql::PrintAst(promql::Parse(formatted)); });
  // Parentheses that formatting adds count toward the limit on nesting.
  if (absl::IsResourceExhausted(again.status())) return std::nullopt;
  if (again.ok() && *again == promql::PrintAst(parsed)) return std::nullopt;
  return "formatting changes the statement to: " + formatted;
}

}  // namespace qe::fuzz
