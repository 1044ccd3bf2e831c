// qe-bench tpch, tpcds and operators: qe beside its peers, from query text to rows.
#include "fmt/core.h"

#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/side_by_side.h"
#include "tools/bench/tpch_checks.h"
#include "tools/bench/workload.h"

namespace qe::tools::bench {
namespace {

std::vector<TimedQuery> Timed(const std::vector<TpchQuery>& queries, Session& session) {
  std::vector<TimedQuery> timed;
  timed.reserve(queries.size());
  for (const TpchQuery& query : queries) {
    timed.push_back({query.name, [&] { Require(Execute(session, query)); }, query.text});
  }
  return timed;
}

int CheckAndTime(CommandLine& command_line, int argc, char** argv, const DataChoice& default_data) {
  Workload workload;
  workload.AddPeerOptions(command_line);
  if (const std::optional<int> status = workload.Parse(command_line, argc, argv, default_data))
    return *status;
  const std::filesystem::path data = workload.data.Find(workload.peers_folder);
  const std::vector<TpchQuery> queries = ReadQueries(data, workload.queries);

  Session session({.threads = workload.threads});
  Times load = {LoadTables(session, data)};
  std::deque<Peer> peers = workload.StartPeers();
  for (Peer& peer : peers) load.push_back(peer.Load(data));

  fmt::print("{} on {}, tables in memory.\n", workload.data.Describe(),
             Counted(workload.threads, "thread"));
  const CheckedQueries checked = CheckAnswers(queries, data, session, workload.threads, peers);
  if (checked.exit_status != kMismatch && workload.runs > 0) {
    PrintSideBySide(Timed(checked.answered, session), peers, workload.runs,
                    {Comparison::Ratio::kQeToPeer, "planning", "CSV", load});
  }
  return checked.exit_status;
}

}  // namespace

int BenchTpch(int argc, char** argv) {
  CommandLine command_line("qe-bench tpch",
                           "Times TPC-H, by default at scale factor 1, beside DuckDB and "
                           "DataFusion, after checking that the answers agree.",
                           "  ci/peers 1\n  qe-bench tpch --scale 1 --queries 1,3,6");
  return CheckAndTime(command_line, argc, argv, {.scale = "1"});
}

int BenchTpcds(int argc, char** argv) {
  CommandLine command_line("qe-bench tpcds",
                           "Times TPC-DS, by default at scale factor 1, beside DuckDB, after "
                           "checking that the answers agree.",
                           "  ci/peers tpcds 1\n  qe-bench tpcds --queries 4,22,95");
  return CheckAndTime(command_line, argc, argv, {.scale = "1", .is_tpcds = true});
}

int BenchOperators(int argc, char** argv) {
  CommandLine command_line("qe-bench operators",
                           "Times single operators, by default on 10000000 rows, beside DuckDB "
                           "and DataFusion, after checking that the answers agree.",
                           "  qe-bench operators --queries 2,9 --peer duckdb");
  return CheckAndTime(command_line, argc, argv, {.rows = 10'000'000});
}

}  // namespace qe::tools::bench
