#include "prover/determinacy.h"

#include <algorithm>

#include "prover/search/judge.h"
#include "prover/ties/breaking.h"

#include "engine/base/text.h"
#include "engine/plan/properties/order.h"

namespace qe::prover {
namespace {

// The binder makes FIRST_VALUE of ANY_VALUE, and windows of DISTINCT ON and ASOF JOIN. This puts a
// tie in the query's own words again.
Tie AsWritten(Tie tie, const Source& source) {
  if (tie.op->As<Limit>() != nullptr) return tie;
  const std::string_view text =
      source.text().substr(std::min<size_t>(tie.span.begin, source.text().size()));
  const size_t length = std::ranges::find_if_not(text, IsNamePart) - text.begin();
  const std::string name = Uppercase(text.substr(0, length));
  if (name != "SELECT" && Trim(text.substr(length)).starts_with('(')) {
    if (!tie.clause.ends_with(name)) tie.clause = name;
  } else if (name == "SELECT" && tie.clause == "ROW_NUMBER") {
    tie.clause = "DISTINCT ON";
  } else if (Uppercase(source.text()).find("ASOF") != std::string::npos) {
    tie.clause = "ASOF JOIN";
    if (!tie.is_settled) tie.reason = "keep only one row of its right side for each key and time";
  }
  return tie;
}

// Empty if the tables have no rows, or the query fails on them.
std::optional<bool> IsHit(Session& session, const Query& query, const OperatorPtr& root,
                          const Operator& op) {
  const auto has_rows = [](const auto& entry) {
    return entry.second.has_rows() && entry.second.rows() > 0;
  };
  if (std::ranges::none_of(query.tables.by_name, has_rows)) return std::nullopt;
  std::optional<Rows> first;
  for (size_t way = 0; way < kWaysToBreakTies; ++way) {
    const absl::StatusOr<Result> result =
        session.Run(query.WithPlan({PinObservedOrder(WithTiesBroken(root, {&op}, way))}));
    if (!result.ok()) return std::nullopt;
    Rows rows = AsEqualValues(RowsOf(result->data), root->columns());
    if (!first) {
      first = std::move(rows);
    } else if (CompareAsBags(*first, std::move(rows), root->columns())) {
      return true;
    }
  }
  return false;
}

// Looks for rows on which two ways to break the operator's ties give two answers.
void SearchForTie(const Query& query, const OperatorPtr& root, const Operator& op,
                  const Effort& effort, TieReport& report) {
  const Question question{.first = WithTiesBroken(root, {&op}, 0),
                          .second = WithTiesBroken(root, {&op}, 1),
                          .tables = query.tables,
                          .sameness = Sameness::kEqualBags,
                          .counts_errors = false};
  const Verdict verdict = Decide(question, effort);
  if (!verdict.counterexample) {
    report.reason = "no key settles it, but no rows were found on which it matters";
    return;
  }
  report.kind = TieReport::Kind::kOpen;
  report.tables = verdict.counterexample->tables;
  report.answers = {RowsOf(Interpret(*question.first, report.tables)),
                    RowsOf(Interpret(*question.second, report.tables))};
}

}  // namespace

std::string_view NameOf(TieReport::Kind kind) {
  switch (kind) {
    case TieReport::Kind::kDetermined: return "determined";
    case TieReport::Kind::kOpen: return "open";
    case TieReport::Kind::kUnknown: break;
  }
  return "unknown";
}

std::vector<TieReport> CheckTies(Session& session, const Query& query, const Effort& effort) {
  using enum TieReport::Kind;
  const OperatorPtr root = TrustingOnly(query.WithoutExplain(), {});
  if (const std::optional<Span> span = FindRandom(*root))
    return {{kUnknown, *span, "A random choice", "each engine draws its own numbers"}};
  std::vector<TieReport> reports;
  // The calls of one operator see their rows in one order, and so share a search and a report.
  std::map<const Operator*, size_t> report_of;
  for (const Tie& found : FindTies(*root)) {
    const Tie tie = AsWritten(found, query.source);
    const std::string& clause = tie.clause;
    if (tie.is_settled) {
      reports.push_back({kDetermined, tie.span, clause, tie.reason});
    } else if (const auto [entry, is_new] = report_of.try_emplace(tie.op, reports.size()); is_new) {
      TieReport& report =
          reports.emplace_back(TieReport{kUnknown, tie.span, clause, "", tie.reason});
      SearchForTie(query, root, *tie.op, effort, report);
      if (report.kind == kOpen) report.is_hit = IsHit(session, query, root, *tie.op);
    } else if (!reports[entry->second].clause.ends_with(clause)) {
      reports[entry->second].clause += " or " + clause;
    }
  }
  return reports;
}

TieReport::Kind Overall(std::span<const TieReport> reports) {
  using enum TieReport::Kind;
  if (std::ranges::count(reports, kOpen, &TieReport::kind) > 0) return kOpen;
  return std::ranges::count(reports, kUnknown, &TieReport::kind) > 0 ? kUnknown : kDetermined;
}

}  // namespace qe::prover
