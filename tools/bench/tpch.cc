// qe-bench tpch: qe beside its peers, from query text to rows.
#include <algorithm>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/timing.h"
#include "tools/bench/tpch_checks.h"

namespace qe::tools::bench {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::optional<std::string> scale;
  std::optional<fs::path> data;
  std::vector<size_t> queries;
  size_t threads = 2;
  size_t runs = 5;
  fs::path peers_folder = DefaultPeersFolder();
  bool no_peers = false;
};

std::vector<size_t> ParseQueryNumbers(const std::string& list) {
  std::vector<size_t> numbers;
  for (size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
    end = std::min(list.find(',', begin), list.size());
    const std::optional<size_t> number = ParseCount(list.substr(begin, end - begin));
    if (!number) throw UsageError{QuoteBriefly(list) + " is not a list of numbers, like 1,3,6"};
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<int> ParseOptions(int argc, char** argv, Options& options) {
  CommandLine command_line("qe-bench tpch",
                           "Times TPC-H beside DuckDB, after checking that the answers agree.",
                           "  ci/peers 1\n  qe-bench tpch --scale 1 --queries 1,3,6");
  command_line.AddOption("--scale", "FACTOR", "One that ci/peers has generated; default 1",
                         [&](const std::string& text) { options.scale = text; });
  command_line.AddOption("--data", "DIR", "Another folder of tables, queries and answers",
                         [&](const std::string& path) { options.data = path; });
  command_line.AddOption("--queries", "A,B", "Default all", [&](const std::string& list) {
    options.queries = ParseQueryNumbers(list);
  });
  command_line.AddNumber("--threads", "For qe and its peers; default 2", 1, 1024, options.threads);
  command_line.AddNumber("--runs", "Timed runs of each query; default 5; 0 only checks", 0, 100'000,
                         options.runs);
  command_line.AddOption("--peers", "DIR", "What ci/peers installed; default build/peers",
                         [&](const std::string& path) { options.peers_folder = path; });
  command_line.AddFlag("--no-peers", "Check and time qe alone", options.no_peers);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return status;
  if (options.scale && options.data)
    return command_line.RefuseUsage("give either --scale or --data, not both");
  if (!options.data) options.scale = options.scale.value_or("1");
  return std::nullopt;
}

fs::path DataFolder(const Options& options) {
  if (options.data) return *options.data;
  fs::path generated = options.peers_folder / ("tpch-sf" + *options.scale);
  if (fs::exists(generated)) return generated;
  throw Failure{fmt::format("qe-bench: no data at scale {0}; `ci/peers {0}` generates it",
                            Printable(*options.scale))};
}

std::deque<Peer> StartPeers(const Options& options) {
  std::deque<Peer> peers;
  if (options.no_peers) return peers;
  if (const fs::path python = options.peers_folder / "venv/bin/python"; fs::exists(python)) {
    peers.emplace_back("DuckDB", python, options.threads);
  } else {
    fmt::print(stderr,
               "qe-bench: DuckDB is not installed, so qe runs alone; `ci/peers` installs it\n");
  }
  return peers;
}

// Milliseconds: qe's, then each peer's.
using Times = std::vector<double>;

ReportRow RowOfTimes(std::string label, const Times& times) {
  ReportRow row = {std::move(label), Figure(times[0])};
  for (size_t i = 1; i < times.size(); ++i)
    row.insert(row.end(), {Figure(times[i]), Figure(times[0] / times[i])});
  return row;
}

// The engines take turns, so that a change in the machine's speed falls on them all.
Times MedianTimes(const TpchQuery& query, Session& session, std::deque<Peer>& peers, size_t runs) {
  std::vector<std::vector<double>> samples(1 + peers.size());
  for (size_t run = 0; run < runs; ++run) {
    samples[0].push_back(Milliseconds([&] { Require(Execute(session, query)); }));
    for (size_t i = 0; i < peers.size(); ++i)
      samples[i + 1].push_back(peers[i].Time(query.source.text()));
  }
  Times medians(samples.size());
  std::ranges::transform(samples, medians.begin(), Median);
  return medians;
}

void PrintTimes(const std::vector<TpchQuery>& queries, Session& session, std::deque<Peer>& peers,
                size_t runs, const Times& load) {
  std::vector<ReportRow> table = {{"Query", "qe"}};
  fmt::print("\n{}", DescribeBuildAndMachine());
  for (Peer& peer : peers) {
    fmt::print("; {} {}", peer.name(), peer.Version());
    table[0].insert(table[0].end(), {peer.name(), "qe/" + peer.name()});
  }
  fmt::print(".\nMilliseconds, planning included: medians of {}. Loading ran once.\n",
             Counted(runs, peers.empty() ? "run" : "alternating run"));

  std::vector<std::vector<double>> by_engine(load.size());
  for (const TpchQuery& query : queries) {
    const Times medians = MedianTimes(query, session, peers, runs);
    table.push_back(RowOfTimes(query.name, medians));
    for (size_t i = 0; i < medians.size(); ++i) by_engine[i].push_back(medians[i]);
  }
  if (!queries.empty()) {
    Times means(by_engine.size());
    std::ranges::transform(by_engine, means.begin(), GeometricMean);
    table.push_back(RowOfTimes(fmt::format("Geometric mean of {}", queries.size()), means));
  }
  table.push_back(RowOfTimes("Loading CSV", load));
  PrintTable(table);
}

}  // namespace

int BenchTpch(int argc, char** argv) {
  Options options;
  if (const std::optional<int> status = ParseOptions(argc, argv, options)) return *status;
  const fs::path data = DataFolder(options);
  const std::vector<TpchQuery> queries = ReadQueries(data, options.queries);

  Session session({.threads = options.threads});
  Times load = {LoadTables(session, data)};
  std::deque<Peer> peers = StartPeers(options);
  for (Peer& peer : peers) load.push_back(peer.Load(data));

  fmt::print("{} on {}, tables in memory.\n",
             options.scale ? "TPC-H SF" + *options.scale : "The queries in " + data.string(),
             Counted(options.threads, "thread"));
  const CheckedQueries checked = CheckAnswers(queries, data, session, options.threads, peers);
  if (checked.exit_status != kMismatch && options.runs > 0)
    PrintTimes(checked.answered, session, peers, options.runs, load);
  return checked.exit_status;
}

}  // namespace qe::tools::bench
