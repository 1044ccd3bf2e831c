// qe-fuzz: random queries through the verifier.
#include <algorithm>
#include <cstdio>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/session/status.h"
#include "fuzz/against/causes.h"
#include "fuzz/against/peer_tally.h"
#include "fuzz/checker.h"
#include "fuzz/seeds.h"
#include "tools/debug/peer_flags.h"
#include "tools/debug/rule_fuzzing.h"
#include "tools/debug/seed_flags.h"
#include "tools/prove/solver_fuzzing.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/stage_tool.h"

namespace qe::tools {
namespace {

enum class Emit : uint8_t { kReport, kScript };

struct Request {
  Language language = Language::kSql;
  uint64_t first = 0;  // Without options, the fixed seeds that the tests run.
  uint64_t last = 159;
  bool replays = false;
  size_t shard = 0;
  size_t shards = 1;
  size_t jobs = 1;
  size_t query = kAllQueries;
  Emit emit = Emit::kReport;
  bool keep_going = false;
  bool require_coverage = false;
  OptimizerOptions optimizer;
  PeerFlags against;
  size_t least_compared = 0;  // These two are percentages of the queries.
  size_t least_as_written = 0;

  bool Wants(size_t index) const { return query == kAllQueries || query == index; }
  // Whether mismatches are reported at the end, by cause, instead of one by one.
  bool groups() const { return against.is_command() && !replays; }
  bool goes_on() const { return keep_going || groups(); }
};

std::pair<size_t, size_t> ParsePair(const std::string& text, std::string_view separator,
                                    const char* form) {
  const size_t at = text.find(separator);
  const std::optional<size_t> a = ParseCount(text.substr(0, at));
  const std::optional<size_t> b =
      at == std::string::npos ? std::nullopt : ParseCount(text.substr(at + separator.size()));
  if (!a || !b || *a > *b) throw UsageError{fmt::format("expected {}", form)};
  return {*a, *b};
}

std::string Heading(uint64_t seed, const fuzz::GeneratedCase& generated) {
  const fuzz::Dialect& dialect = generated.dialect;
  const std::string flags = SpellDialect(dialect);
  return fmt::format("{} qe-fuzz seed {}, generator version {}\n{}{}", dialect.comment(), seed,
                     fuzz::GeneratorVersion(dialect.language),
                     flags.empty() ? "" : fmt::format("{} flags:{}\n", dialect.comment(), flags),
                     generated.tables);
}

std::string Listing(const fuzz::GeneratedCase& generated, size_t index) {
  const fuzz::GeneratedQuery& query = generated.queries[index];
  return fmt::format("\n{} query {}, lane {}\n{}", generated.dialect.comment(), index, query.lane,
                     query.Script());
}

std::string Script(uint64_t seed, const fuzz::GeneratedCase& generated, size_t only) {
  std::string text = Heading(seed, generated);
  for (size_t i = 0; i < generated.queries.size(); ++i) {
    if (only == kAllQueries || only == i) text += Listing(generated, i);
  }
  return text;
}

// What came of some seeds.
struct Tally {
  fuzz::Coverage coverage;
  size_t seeds = 0;
  size_t mismatches = 0;
  std::string text;
  fuzz::PeerTally against;
  std::vector<fuzz::Disagreement> disagreements;  // These are yet to be grouped.
  std::optional<Error> error;                     // Of the peer. It ends the run.
};

// What one thread checks its seeds with.
struct Job {
  Verifier verifier;
  std::unique_ptr<fuzz::Peer> peer;
  std::optional<fuzz::PeerChecker> peer_checker;
  std::optional<Error> error;  // Once the peer has failed, it is asked no more.

  fuzz::PeerChecker& StartPeer(const Request& request) {
    peer = request.against.Start();
    return peer_checker.emplace(*peer, request.optimizer, request.against.left_out());
  }
};

std::string SpellFlags(const Request& request) {
  return request.against.Spell() + SpellOptimizerFlags(request.optimizer);
}

std::string ReplayCommand(const Request& request, uint64_t seed, size_t query) {
  return fmt::format("qe-fuzz{} --seed {} --query {}{}", SpellDialect({request.language}), seed,
                     query, SpellFlags(request));
}

// The peer's error, with the way to the query that led to it.
Error WithReplay(const Error& error, const std::string& command) {
  return {error.category(), error.what(), std::nullopt, "replay it with " + command};
}

// Each cause is a script that qe-reduce takes, since all but its statements are comments.
void PrintCauses(const std::vector<fuzz::Cause>& causes, const Request& request) {
  for (size_t i = 0; i < causes.size(); ++i) {
    const fuzz::Cause& cause = causes[i];
    const std::string heading = fmt::format(
        "cause {} of {}: {} {}\nfeatures: {}\nreplay: {}\nDisagreement in {}", i + 1, causes.size(),
        cause.count, cause.count == 1 ? "query" : "queries",
        cause.features.empty() ? "none" : Joined(cause.features, ", "),
        ReplayCommand(request, cause.example.seed, cause.example.query), cause.diagnostic);
    fmt::print("\n{}{}{}", Prefixed("-- ", heading), cause.example.script,
               i + 1 == causes.size() ? "\n" : "");
  }
}

Tally RunSeed(uint64_t seed, const Request& request, Job& job) {
  const fuzz::GeneratedCase generated = fuzz::GenerateSeed(request.language, seed);
  fuzz::Checker checker(generated, job.verifier, request.optimizer);
  const std::string comment = fmt::format("{} ", generated.dialect.comment());
  Tally tally{.coverage = fuzz::Coverage(request.language),
              .seeds = 1,
              .text = request.replays ? Heading(seed, generated) : "",
              .error = job.error};
  for (size_t i = 0; i < generated.queries.size() && !tally.error; ++i) {
    if (!request.Wants(i)) continue;
    fuzz::Finding finding;
    try {
      finding = job.peer_checker
                    ? checker.Check(generated.queries[i], *job.peer_checker, tally.against)
                    : checker.Check(generated.queries[i], tally.coverage);
    } catch (const Error& error) {
      if (!request.groups()) throw;
      tally.error = job.error = WithReplay(error, ReplayCommand(request, seed, i));
      continue;
    }
    if (request.replays) tally.text += Listing(generated, i) + Prefixed(comment, finding.summary);
    if (!finding.mismatch) continue;
    ++tally.mismatches;
    if (request.groups()) {
      tally.disagreements.push_back({seed, i, generated.tables + generated.queries[i].Script()});
      continue;
    }
    tally.text += fmt::format("\nseed {} query {}: mismatch in {}replay: {}\n", seed, i,
                              *finding.mismatch, ReplayCommand(request, seed, i));
    if (request.replays) continue;
    tally.text += fmt::format(
        "script, for {}{}{}:\n{}\n", request.against.is_wanted() ? "qe-reduce" : "qe-run --verify",
        SpellDialect(generated.dialect), SpellFlags(request), Script(seed, generated, i));
    if (!request.keep_going) break;
  }
  return tally;
}

// Returns the first error of the peer, in these seeds or while their failures are reduced.
std::optional<Error> Group(const Tally& tally, const Request& request, fuzz::Causes& causes) {
  for (const fuzz::Disagreement& disagreement : tally.disagreements) {
    try {
      causes.Add(disagreement);
    } catch (const Error& error) {
      return WithReplay(error, fmt::format("qe-reduce --seed {} --query {}{}", disagreement.seed,
                                           disagreement.query, SpellFlags(request)));
    }
  }
  return tally.error;
}

// Seeds are reported in order, so the output is the same for any number of jobs.
Tally RunSeeds(const Request& request) {
  constexpr size_t kSeedsPerJob = 32;
  ThreadPool pool(request.jobs);
  std::vector<Job> jobs(pool.size());
  for (size_t i = 0; request.against.is_wanted() && i < jobs.size(); ++i)
    jobs[i].StartPeer(request);
  if (request.against.is_wanted()) fmt::print("-- against {}\n", jobs[0].peer->version());
  // Reducing has a peer of its own, so that it can go on after a job's peer has failed.
  Job reducing;
  std::optional<fuzz::Causes> causes;
  Tally total{fuzz::Coverage(request.language)};
  for (uint64_t next = request.first, done = 0; done == 0;) {
    std::vector<uint64_t> seeds;
    for (; done == 0 && seeds.size() < kSeedsPerJob * pool.size(); done = next++ == request.last) {
      if (next % request.shards == request.shard) seeds.push_back(next);
    }
    std::vector<Tally> tallies(seeds.size(), Tally{fuzz::Coverage(request.language)});
    pool.ForEach(seeds.size(), [&](size_t i, size_t worker) {
      tallies[i] = RunSeed(seeds[i], request, jobs[worker]);
    });
    for (const Tally& tally : tallies) {
      fmt::print("{}", tally.text);
      ++total.seeds;
      total.mismatches += tally.mismatches;
      total.coverage.Add(tally.coverage);
      total.against.Add(tally.against);
      if (!causes && !tally.disagreements.empty())
        causes.emplace(reducing.StartPeer(request), request.optimizer);
      if (const std::optional<Error> error =
              causes ? Group(tally, request, *causes) : tally.error) {
        if (causes) PrintCauses(causes->Sorted(), request);
        std::fflush(stdout);
        throw Error(*error);
      }
      if (total.mismatches > 0 && !request.goes_on()) return total;
    }
    std::fflush(stdout);
  }
  if (causes) PrintCauses(causes->Sorted(), request);
  return total;
}

int Report(const Request& request) {
  const Tally total = RunSeeds(request);
  const fuzz::Coverage& coverage = total.coverage;
  if (request.replays) {
    fmt::print("\n");
  } else if (total.mismatches == 0 || request.goes_on()) {
    fmt::print("generator version {}\n{}", fuzz::GeneratorVersion(request.language),
               request.against.is_wanted() ? total.against.Report() : coverage.Report());
  }
  fmt::print("seeds={} queries={} alternatives={} paths={} mismatches={}\n", total.seeds,
             coverage.queries() + total.against.queries,
             coverage.alternatives() + total.against.plans,
             coverage.paths() + total.against.statements, total.mismatches);
  if (total.mismatches > 0) return kMismatch;
  std::vector<std::string> shortfalls =
      request.require_coverage
          ? coverage.Shortfalls()
          : total.against.Shortfalls(request.least_compared, request.least_as_written);
  if (request.groups() && total.against.compared() == 0)
    shortfalls.emplace_back("no query was compared; --seed N gives the reason for each");
  for (const std::string& shortfall : shortfalls) fmt::print(stderr, "qe-fuzz: {}\n", shortfall);
  return shortfalls.empty() ? kSuccess : kFailure;
}

int Main(int argc, char** argv) {
  CommandLine command_line("qe-fuzz",
                           "Runs every plan of random queries on both engines, and compares them.",
                           "  qe-fuzz --seeds 0..9999 --jobs 4\n"
                           "  qe-fuzz --against postgres --seeds 0..999\n"
                           "  qe-fuzz --against-command 'python3 adapter.py' --without window\n"
                           "  qe-fuzz --rule LeftJoinToInnerRule\n"
                           "  qe-fuzz --lang promql --seeds 0..9999\n"
                           "  qe-fuzz --seed 7 --query 2 --emit script | qe-plan --stage memo");
  Request request;
  bool has_range = false;
  command_line.AddOption("--seed", "N", "Replay one seed: its tables, queries and verdicts",
                         [&](const std::string& text) {
                           const std::optional<size_t> seed = ParseCount(text);
                           if (!seed) throw UsageError{"expected a number"};
                           request.first = request.last = *seed;
                           request.replays = true;
                         });
  command_line.AddOption(
      "--seeds", "A..B", "A range, ends included; default 0..159", [&](const std::string& text) {
        std::tie(request.first, request.last) = ParsePair(text, "..", "A..B, with A at most B");
        has_range = true;
      });
  command_line.AddOption(
      "--shard", "I/N", "Only the seeds that leave I when divided by N",
      [&](const std::string& text) {
        std::tie(request.shard, request.shards) = ParsePair(text, "/", "I/N, with I from 0 to N");
        if (request.shards == 0) throw UsageError{"N must be at least 1"};
        request.shard %= request.shards;  // So that shards may be counted from 0 or from 1.
      });
  command_line.AddNumber("--jobs", "Seeds to run at once; default 1", 1, 256, request.jobs);
  command_line.AddNumber("--query", "Only this query of each seed, counted from 0", 0,
                         kAllQueries - 1, request.query);
  command_line.AddChoice("--emit", "script: print the seed for the stage tools, and run nothing",
                         {"report", "script"}, request.emit);
  command_line.AddChoice("--lang", "Default sql", {"sql", "promql"}, request.language);
  command_line.AddFlag("--keep-going", "Go on after a mismatch", request.keep_going);
  command_line.AddFlag("--require-coverage",
                       "Fail if a lane, rule, feature or fast path never came up",
                       request.require_coverage);
  bool tests_solver = false;
  command_line.AddFlag(
      "--solver", "Hold the solver's encoding and qe-check to the oracle, in place of the engines",
      tests_solver);
  RuleFuzzing aimed;
  aimed.AddTo(command_line);
  request.against.AddTo(command_line);
  bool lists_features = false;
  command_line.AddFlag("--list-features", "Print the names that --without takes", lists_features);
  command_line.AddNumber("--min-compared",
                         "With --against: fail if under this percentage is compared", 0, 100,
                         request.least_compared);
  command_line.AddNumber("--min-as-written", "The same, for the queries compared as written", 0,
                         100, request.least_as_written);
  AddOptimizerFlags(command_line, request.optimizer);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;
  if (lists_features) {
    fmt::print("{}\n", Joined(fuzz::AllSqlFeatures(), "\n"));
    return kSuccess;
  }
  if (const std::optional<std::string> problem = request.against.Problem())
    return command_line.RefuseUsage(*problem);
  const bool has_peer = request.against.is_wanted();
  if (request.replays && has_range)
    return command_line.RefuseUsage("give either --seed or --seeds, not both");
  if (request.replays && request.shards > 1)
    return command_line.RefuseUsage("--shard needs --seeds");
  if (has_peer && (request.language != Language::kSql || request.require_coverage))
    return command_line.RefuseUsage("--against takes neither PromQL nor --require-coverage");
  if (!has_peer && request.least_compared + request.least_as_written > 0)
    return command_line.RefuseUsage("--min-compared and --min-as-written need --against");
  if (tests_solver && (has_peer || aimed.is_wanted() || request.require_coverage ||
                       request.language != Language::kSql))
    return command_line.RefuseUsage(
        "--solver takes only the options that choose SQL seeds, and --jobs");
  if (aimed.has_stray_option())
    return command_line.RefuseUsage("--from, --attempts and --no-near-misses need --rule");
  if (aimed.is_wanted() &&
      (has_range || has_peer || request.emit == Emit::kScript || request.query != kAllQueries ||
       request.require_coverage || request.keep_going || request.jobs > 1))
    return command_line.RefuseUsage("of the options for seeds, --rule takes only --seed");
  if (request.emit == Emit::kScript && !request.replays)
    return command_line.RefuseUsage("--emit script needs --seed");
  if (const auto status = CheckOptimizerFlags(command_line, "qe-fuzz", request.optimizer))
    return *status;
  if (const auto status = CheckQueryNumber(command_line, request.language, request.query))
    return *status;
  if (request.emit == Emit::kReport) {
    const absl::StatusOr<int> status = Guarded(nullptr, [&] {
      const auto is_wanted = [&](uint64_t seed, size_t query) {
        return seed % request.shards == request.shard && request.Wants(query);
      };
      if (tests_solver) return FuzzSolver(request.first, request.last, request.jobs, is_wanted);
      return aimed.is_wanted() ? aimed.Run(request.language, request.first, request.optimizer)
                               : Report(request);
    });
    return status.ok() ? *status : ReportFailure("qe-fuzz", status.status());
  }
  fmt::print("{}", Script(request.first, fuzz::GenerateSeed(request.language, request.first),
                          request.query));
  return kSuccess;
}

}  // namespace
}  // namespace qe::tools

int main(int argc, char** argv) { return qe::tools::Main(argc, argv); }
