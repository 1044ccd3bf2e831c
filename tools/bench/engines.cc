// qe-bench engines: the oracle against the vectorized engine, on the same bound plans.
#include <algorithm>
#include <array>

#include "fmt/core.h"

#include "tools/bench/answer.h"
#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/generated_tables.h"
#include "tools/bench/report.h"
#include "tools/bench/timing.h"

namespace qe::tools::bench {
namespace {

struct Case {
  const char* name;
  const char* sql;
};

constexpr auto kCases = std::to_array<Case>({
    {"filter", "SELECT id FROM sales WHERE quantity < 25 AND (price > 500 OR store IS NULL)"},
    {"projection", "SELECT id + quantity AS total, price * quantity AS amount FROM sales"},
    {"hash join", "SELECT s.id, t.region FROM sales s JOIN stores t ON s.store = t.id"},
    {"left join", "SELECT s.id, t.region FROM sales s LEFT JOIN stores t ON s.store = t.id"},
    {"group by",
     "SELECT customer, COUNT(*), SUM(price), AVG(quantity) FROM sales GROUP BY customer"},
    {"distinct", "SELECT DISTINCT store, quantity FROM sales"},
    {"sort", "SELECT id, store, price FROM sales ORDER BY store, price DESC"},
    {"top-N", "SELECT id, price FROM sales ORDER BY price DESC LIMIT 10"},
    {"strings",
     "SELECT note, COUNT(*) FROM sales WHERE note LIKE '%er %' GROUP BY note ORDER BY note"},
});

// No optimizer runs, so the times are the engines' alone.
Result RunBound(Session& session, const Query& query, Engine engine) {
  return Require(session.Run(query, {.engine = engine, .plan = {Stage::kBound}}));
}

bool CheckAnswers(Session& session, const std::vector<Query>& queries) {
  std::vector<ReportRow> table = {{"Query", "Rows", "Checksum", "Engines"}};
  bool all_agree = true;
  for (size_t i = 0; i < queries.size(); ++i) {
    const Result oracle = RunBound(session, queries[i], Engine::kInterpreted);
    const Result vectorized = RunBound(session, queries[i], Engine::kVectorized);
    const uint64_t checksum = Checksum(oracle);
    const bool agree = oracle.rows() == vectorized.rows() && checksum == Checksum(vectorized);
    table.push_back({kCases[i].name, std::to_string(oracle.rows()),
                     fmt::format("{:016x}", checksum), agree ? "agree" : "DIFFER"});
    if (agree) continue;
    all_agree = false;
    fmt::print(stderr, "qe-bench: the vectorized engine has {} with checksum {:016x} for: {}\n",
               Counted(vectorized.rows(), "row"), Checksum(vectorized), kCases[i].sql);
  }
  PrintTable(table);
  return all_agree;
}

void PrintTimes(Session& session, const std::vector<Query>& queries, size_t runs) {
  fmt::print("\n{}.\nMilliseconds over {}; the ratio is of medians.\n", DescribeBuildAndMachine(),
             Counted(runs, "alternating run"));
  std::vector<ReportRow> table = {{"Query", "Oracle min", "Oracle median", "Vectorized min",
                                   "Vectorized median", "Oracle/vectorized"}};
  for (size_t i = 0; i < queries.size(); ++i) {
    std::vector<double> oracle, vectorized;
    for (size_t run = 0; run < runs; ++run) {
      oracle.push_back(Milliseconds([&] { RunBound(session, queries[i], Engine::kInterpreted); }));
      vectorized.push_back(
          Milliseconds([&] { RunBound(session, queries[i], Engine::kVectorized); }));
    }
    table.push_back({kCases[i].name, Figure(std::ranges::min(oracle)), Figure(Median(oracle)),
                     Figure(std::ranges::min(vectorized)), Figure(Median(vectorized)),
                     Figure(Median(oracle) / Median(vectorized))});
  }
  PrintTable(table);
}

}  // namespace

int BenchEngines(int argc, char** argv) {
  size_t rows = 50'000, threads = 1, runs = 5;
  CommandLine command_line(
      "qe-bench",
      "Times the engines, and peers where they are installed, after checking that the answers "
      "agree.\n\nCommands:\n"
      "  engines   The oracle against the vectorized engine. The default; its options follow.\n"
      "  files     One command on Parquet or CSV files, beside DuckDB.\n"
      "  tpch      TPC-H in memory, beside DuckDB and DataFusion.\n"
      "  operators Grouping, joins, sorts and windows, beside the same.\n"
      "  memory    The peak of resident memory, beside the same.\n"
      "  tpcds     TPC-DS in memory, beside DuckDB.\n"
      "  scaling   qe against itself on one thread, or on other data.\n"
      "  cores     Each query's serial share, and what 16 and 64 cores would gain.\n"
      "  planning  The time to plan each query, and two large joins.\n"
      "  promql    A dashboard beside Prometheus and VictoriaMetrics.\n"
      "Each has its own --help.\n",
      "  qe-bench engines --rows 200000\n  qe-bench tpch --queries 1,3,6");
  command_line.AddNumber("--rows", "In the larger table; default 50000", 0, 100'000'000, rows);
  command_line.AddNumber("--threads", "For the vectorized engine; default 1", 1, 1024, threads);
  command_line.AddNumber("--runs", "Timed runs of each query; default 5; 0 only checks", 0, 100'000,
                         runs);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;

  Session session({.threads = threads});
  AddGeneratedTables(session, rows);
  std::vector<Query> queries;
  queries.reserve(kCases.size());
  for (const auto& [name, sql] : kCases)
    queries.push_back(*Require(session.BindOrApply({name, sql})));

  fmt::print("The oracle against the vectorized engine on {}, {}.\n", Counted(threads, "thread"),
             Counted(rows, "row"));
  if (!CheckAnswers(session, queries)) return kMismatch;
  if (runs > 0) PrintTimes(session, queries, runs);
  return kSuccess;
}

}  // namespace qe::tools::bench
