// qe-bench tpch: qe beside its peers, from query text to rows.
#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/side_by_side.h"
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
    peers.emplace_back("DuckDB", python, "bench.duckdb_peer",
                       std::vector{std::to_string(options.threads)});
  } else {
    fmt::print(stderr,
               "qe-bench: DuckDB is not installed, so qe runs alone; `ci/peers` installs it\n");
  }
  return peers;
}

std::vector<TimedQuery> Timed(const std::vector<TpchQuery>& queries, Session& session) {
  std::vector<TimedQuery> timed;
  timed.reserve(queries.size());
  for (const TpchQuery& query : queries) {
    timed.push_back(
        {query.name, [&] { Require(Execute(session, query)); }, std::string(query.source.text())});
  }
  return timed;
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
  if (checked.exit_status != kMismatch && options.runs > 0) {
    PrintSideBySide(Timed(checked.answered, session), peers, options.runs,
                    {Comparison::Ratio::kQeToPeer, "planning", "CSV", load});
  }
  return checked.exit_status;
}

}  // namespace qe::tools::bench
