// qe-bench planning: from query text to the physical plan, which is not run.
#include "fmt/core.h"

#include "engine/physical/physical_plan.h"
#include "engine/session/status.h"
#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/timing.h"
#include "tools/bench/tpch_folder.h"
#include "tools/bench/workload.h"

namespace qe::tools::bench {
namespace {

// Their sizes differ, so that the order of joins matters. The first has a key for each other.
void AddJoinedTables(Session& session, size_t tables) {
  for (size_t table = 0; table < tables; ++table) {
    const size_t keys = table == 0 ? tables : 1;
    const size_t rows = table == 0 ? 1000 : 20 + table * 37 % 200;
    std::string script = fmt::format("CREATE TABLE joined{} (id BIGINT, weight BIGINT", table);
    for (size_t key = 0; key < keys; ++key) script += fmt::format(", key{} BIGINT", key);
    script += fmt::format("); INSERT INTO joined{} VALUES ", table);
    for (size_t row = 0; row < rows; ++row) {
      script += fmt::format("{}({}, {}", row == 0 ? "" : ", ", row, row % 10);
      for (size_t key = 0; key < keys; ++key) script += fmt::format(", {}", row % (20 + key));
      script += ")";
    }
    Require(session.Execute(script));
  }
}

TpchQuery JoinOf(size_t tables, bool star) {
  std::string from = "joined0 t0", where = "t0.weight < 9";
  for (size_t i = 1; i < tables; ++i) {
    from += fmt::format(", joined{0} t{0}", i);
    where += fmt::format(" AND t{}.key{} = t{}.id", star ? 0 : i - 1, star ? i : 0, i);
    if (i % 4 == 0) where += fmt::format(" AND t{}.weight < 8", i);
  }
  const std::string name = fmt::format("{} of {} tables", star ? "Star" : "Chain", tables);
  const std::string text = fmt::format("SELECT SUM(t0.weight) FROM {} WHERE {}", from, where);
  return {name, text, {}, {name, text}};
}

void PlanOnly(Session& session, const TpchQuery& query) {
  const Query best = Require(Optimize(Require(BindAfterPreparing(session, query))));
  Require(Guarded(&query.source, [&] { Lower(best.plan.root, Residuals::kRunPerKey); }));
}

}  // namespace

int BenchPlanning(int argc, char** argv) {
  CommandLine command_line("qe-bench planning",
                           "Times the planning of two large joins, and of each query: by default "
                           "TPC-H's, at scale factor 1.",
                           "  qe-bench planning --tables 64");
  size_t tables = 64;
  command_line.AddNumber("--tables", "In the large joins; default 64", 2, 1000, tables);
  Workload workload;
  if (const std::optional<int> status = workload.Parse(command_line, argc, argv)) return *status;
  const std::filesystem::path data = workload.data.Find(workload.peers_folder);
  std::vector<TpchQuery> queries = ReadQueries(data, workload.queries);
  for (const bool star : {false, true}) queries.push_back(JoinOf(tables, star));

  Session session({.threads = workload.threads});
  LoadTables(session, data);
  AddJoinedTables(session, tables);
  std::vector<ReportRow> table = {{"Query", "First", "Median"}};
  for (const TpchQuery& query : queries) {
    std::vector<double> times(workload.runs + 1);
    for (double& time : times) time = Milliseconds([&] { PlanOnly(session, query); });
    table.push_back({query.name, Figure(times[0])});
    if (workload.runs > 0) table.back().push_back(Figure(Median({times.begin() + 1, times.end()})));
  }
  fmt::print("{}.\n\n{}.\nMilliseconds to plan: the first time, and the median of {} more.\n",
             workload.data.Describe(), DescribeBuildAndMachine(), workload.runs);
  PrintTable(table);
  return kSuccess;
}

}  // namespace qe::tools::bench
