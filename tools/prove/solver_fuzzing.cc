#include "tools/prove/solver_fuzzing.h"

#include <map>

#include "prover/self_check.h"

#include "engine/base/text.h"
#include "engine/session/session.h"
#include "fuzz/seeds.h"
#include "tools/shared/command_line.h"

namespace qe::tools {
namespace {

using Counts = std::map<std::string, size_t>;

struct SeedReport {
  Counts counts;
  std::string mismatches;
};

SeedReport CheckSeed(uint64_t seed, absl::FunctionRef<bool(uint64_t, size_t)> is_wanted) {
  const fuzz::GeneratedCase generated = fuzz::GenerateSeed(Language::kSql, seed);
  Session session(generated.dialect.ForSession(1));
  Check(session.Execute(generated.tables).ok(), "the generator's tables can be made");
  prover::SelfCheck self_check(seed);
  SeedReport report;
  for (size_t i = 0; i < generated.queries.size(); ++i) {
    const fuzz::GeneratedQuery& query = generated.queries[i];
    // Large tables test the engine, and would only be cut down to a few rows here.
    if (!is_wanted(seed, i) || query.breadth == fuzz::Breadth::kLarge) continue;
    Check(query.setup.empty() || session.Execute(query.setup).ok(),
          "a query's own tables can be made");
    const auto bound = session.BindOrApply({"<generated>", query.text});
    Check(bound.ok(), "a generated query binds");
    ++report.counts["queries"];
    for (const prover::SelfCheck::Result& result : self_check.Run(**bound)) {
      ++report.counts[result.outcome];
      if (result.mismatch.empty()) continue;
      ++report.counts["mismatches"];
      report.mismatches += fmt::format(
          "seed {} query {}: mismatch in {}{}\nreplay: qe-fuzz --solver --seed {} --query {}\n\n",
          seed, i, result.mismatch, query.text, seed, i);
    }
  }
  return report;
}

}  // namespace

int FuzzSolver(uint64_t first, uint64_t last, size_t jobs,
               absl::FunctionRef<bool(uint64_t, size_t)> is_wanted) {
  constexpr uint64_t kSeedsAtOnce = 64;
  ThreadPool pool(jobs);
  Counts total;
  for (uint64_t next = first;; next += kSeedsAtOnce) {
    std::vector<SeedReport> reports(std::min(last - next, kSeedsAtOnce - 1) + 1);
    pool.ForEach(reports.size(),
                 [&](size_t i, size_t) { reports[i] = CheckSeed(next + i, is_wanted); });
    for (const SeedReport& report : reports) {
      fmt::print("{}", report.mismatches);
      for (const auto& [what, count] : report.counts) total[what] += count;
    }
    std::fflush(stdout);
    if (last - next < kSeedsAtOnce) break;
  }
  const size_t mismatches = std::exchange(total["mismatches"], 0);
  const size_t queries = std::exchange(total["queries"], 0);
  for (const auto& [what, count] : total) {
    if (count > 0) fmt::print("{}: {}\n", what, count);
  }
  fmt::print("queries={} mismatches={}\n", queries, mismatches);
  return mismatches > 0 ? kMismatch : kSuccess;
}

}  // namespace qe::tools
