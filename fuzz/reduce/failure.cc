#include "fuzz/reduce/failure.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/session/script.h"
#include "fuzz/checker.h"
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

}  // namespace

std::optional<Failure> FailureFinder::Check(const Query& query, std::span<const size_t> caps) {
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
  for (const Source& statement : SplitScript(file, script)) {
    const absl::StatusOr<std::optional<Query>> query = session.Prepare(statement);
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
  Session session;
  add_tables_(session);
  return FindWith(session, file, script, kCaps);
}

std::string FailureFinder::Reduced(const Failure& failure, const std::string& file,
                                   std::string_view script) {
  bool is_self_contained = failure.query.has_value();
  const auto still_fails = [&](const std::string& candidate) {
    Session session({.threads = 1});
    if (!is_self_contained) add_tables_(session);
    const std::optional<Failure> found =
        FindWith(session, file, candidate, std::array{failure.options.alternatives});
    return found && found->kind == failure.kind;
  };
  if (is_self_contained) {
    const std::string alone = TablesScript(failure.query->tables) + SqlWithoutPaths(*failure.query);
    if (still_fails(alone)) return Reduce(file, alone, still_fails);
  }
  // It needs more of the script than its tables, such as a view.
  is_self_contained = false;
  return Reduce(file, script, still_fails);
}

}  // namespace qe::fuzz
