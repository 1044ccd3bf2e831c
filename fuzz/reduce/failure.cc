#include "fuzz/reduce/failure.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/plan/promql/nodes.h"
#include "engine/promql/formatter.h"
#include "engine/promql/parser.h"
#include "engine/session/script.h"
#include "fuzz/against/peer_checker.h"
#include "fuzz/checker.h"
#include "fuzz/promql/series_script.h"
#include "fuzz/reduce/reducer.h"
#include "fuzz/reduce/table_script.h"

namespace qe::fuzz {
namespace {

// Most faults show among a few alternatives, and each later step runs the verifier many times, so
// small samples come first. qe-fuzz's own are among them, as a larger sample need not contain it.
constexpr std::array<size_t, 4> kCaps = {64, kSampledAlternatives,
                                         VerifyOptions::kDefaultAlternatives, kCoreAlternatives};

std::string KindOf(const Mismatch& mismatch) {
  return fmt::format("mismatch {} {} {}", static_cast<int>(mismatch.kind),
                     mismatch.expected.index(), mismatch.actual.index());
}

// Its first line without numbers, which may be positions.
std::string KindOf(std::string_view diagnostic) {
  std::string kind(diagnostic.substr(0, diagnostic.find('\n')));
  std::erase_if(kind, IsDigit);
  return kind;
}

// A statement that does not bind was not checked at all, which matters more than a runtime error.
int Gravity(const Failure& failure) { return failure.is_mismatch ? 2 : failure.query ? 0 : 1; }

// The query after its data.
std::string StandingAlone(const Query& query) {
  if (LanguageOf(*query.plan.root) == Language::kSql)
    return TablesScript(query.tables) + SqlWithoutPaths(query);
  return SeriesScript(query.tables.series->CopyAll()) + AtItsOwnTimes(query);
}

// Each gives one setting its default.
constexpr auto kResets = std::to_array<void (*)(promql::Options&)>({
    [](promql::Options& options) { options.times.reset(); },
    [](promql::Options& options) { options.lookback = promql::Options().lookback; },
    [](promql::Options& options) { options.subquery_step = promql::Options().subquery_step; },
    [](promql::Options& options) { options.features.delayed_name_removal = false; },
    [](promql::Options& options) { options.features.fill_modifiers = false; },
    [](promql::Options& options) { options.features.experimental_functions = false; },
});

}  // namespace

std::string AtItsOwnTimes(const Query& query) {
  auto evaluate = std::get<promql::ast::Evaluate>(promql::Parse(query.source.text()));
  const int64_t newest = query.tables.series->schema()->newest;
  evaluate.times = promql::As<promql::Request>(*query.plan.root)
                       ->times.value_or(promql::RequestTimes{newest, newest, 0});
  return promql::FormatStatement(evaluate);
}

std::optional<Failure> FailureFinder::Check(const Query& query, std::span<const size_t> caps) {
  if (peer_ != nullptr) {
    const PeerFinding found = peer_->Check(query);
    if (found.agreement == Agreement::kDisagrees)
      return Failure{found.kind, true, query, {options_, caps[0]}, found.mismatch, found.features};
    if (found.agreement <= Agreement::kBothFail) {
      ++checked_queries_;
    } else {
      gaps_.push_back(fmt::format("{} ({})", QuoteBriefly(Trim(query.source.text())),
                                  kAgreementNames[static_cast<size_t>(found.agreement)]));
    }
    return std::nullopt;
  }
  for (const size_t cap : caps) {
    const VerifyOptions options{options_, cap};
    const Verdict verdict = verifier_.Verify(query.plan.root, query.tables, options);
    if (verdict.mismatch) return Failure{KindOf(*verdict.mismatch), true, query, options};
    if (verdict.sampled && cap != caps.back()) continue;
    ++checked_queries_;
    gaps_.insert(gaps_.end(), verdict.gaps.begin(), verdict.gaps.end());
    if (!verdict.error) break;
    return Failure{KindOf(*verdict.error), false, query, {options_, caps[0]}};
  }
  return std::nullopt;
}

std::optional<Failure> FailureFinder::FindWith(Session& session, const std::string& file,
                                               std::string_view script,
                                               std::span<const size_t> caps) {
  checked_queries_ = 0;
  gaps_.clear();
  std::optional<Failure> gravest;
  for (const Source& statement : SplitScript(file, script, ScriptKindOf(dialect_.language))) {
    const absl::StatusOr<std::optional<Query>> query = session.BindOrApply(statement);
    std::optional<Failure> failure;
    if (!query.ok()) {
      const std::string diagnostic(query.status().message());
      failure = {KindOf(diagnostic),
                 absl::IsInternal(query.status()),
                 std::nullopt,
                 {options_, caps[0]},
                 diagnostic};
    } else if (*query) {
      failure = Check(**query, caps);
    }
    if (failure && failure->is_mismatch) return failure;
    if (failure && (!gravest || Gravity(*failure) > Gravity(*gravest)))
      gravest = std::move(failure);
  }
  return gravest;
}

std::optional<Failure> FailureFinder::Find(const std::string& file, std::string_view script) {
  Session session(dialect_.ForSession(0));
  add_tables_(session);
  return FindWith(session, file, script, kCaps);
}

Reduction FailureFinder::Reduced(const Failure& failure, const std::string& file,
                                 std::string_view script) {
  bool is_self_contained = failure.query.has_value();
  Reduction best{is_self_contained ? StandingAlone(*failure.query) : "", dialect_};
  const auto fails_under = [&](const Dialect& dialect, const std::string& candidate) {
    Session session(dialect.ForSession(1));
    if (!is_self_contained) add_tables_(session);
    const std::optional<Failure> found =
        FindWith(session, file, candidate, std::array{failure.options.alternatives});
    return found && found->kind == failure.kind;
  };
  const auto drop_settings = [&] {
    for (const auto reset : kResets) {
      Dialect plainer = best.dialect;
      reset(plainer.promql);
      if (plainer.language == Language::kPromql && fails_under(plainer, best.script))
        best.dialect = plainer;
    }
  };
  if (!is_self_contained || !fails_under(dialect_, best.script)) {
    // It needs more of the script than its tables, such as a view; or samples before time 0.
    is_self_contained = false;
    best.script = script;
  }
  drop_settings();
  best.script = Reduce(dialect_.language, file, best.script, [&](const std::string& candidate) {
    return fails_under(best.dialect, candidate);
  });
  drop_settings();
  return best;
}

}  // namespace qe::fuzz
