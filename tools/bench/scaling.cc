// qe-bench scaling: qe against itself, on other threads or other data.
#include <numeric>

#include "fmt/core.h"

#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/timing.h"
#include "tools/bench/tpch_folder.h"
#include "tools/bench/workload.h"

namespace qe::tools::bench {
namespace {

struct Side {
  Side(const Workload& workload, const DataChoice& choice, size_t threads)
      : description(fmt::format("{} on {}", choice.Describe(), Counted(threads, "thread"))),
        data(choice.Find(workload.peers_folder)),
        queries(ReadQueries(data, workload.queries)),
        session({.threads = threads}),
        load(LoadTables(session, data)) {}

  Result Run(size_t query) { return Require(Execute(session, queries[query])).result; }
  double Total() const { return std::reduce(medians.begin(), medians.end()); }

  std::string description;
  std::filesystem::path data;
  std::vector<TpchQuery> queries;
  Session session;
  double load;
  std::vector<double> medians;
};

void PrintTimes(Side& a, Side& b, size_t runs) {
  fmt::print("\n{}.\nMilliseconds, planning included: medians of {}. Loading ran once.\n",
             DescribeBuildAndMachine(), Counted(runs, "alternating run"));
  std::vector<ReportRow> table = {{"Query", "A", "B", "A/B", "B/A"}};
  const auto add_row = [&](const std::string& label, double x, double y) {
    table.push_back({label, Figure(x), Figure(y), Figure(x / y), Figure(y / x)});
  };
  for (size_t i = 0; i < a.queries.size(); ++i) {
    std::vector<double> a_times, b_times;
    for (size_t run = 0; run < runs; ++run) {
      a_times.push_back(Milliseconds([&] { a.Run(i); }));
      b_times.push_back(Milliseconds([&] { b.Run(i); }));
    }
    a.medians.push_back(Median(a_times));
    b.medians.push_back(Median(b_times));
    add_row(a.queries[i].name, a.medians.back(), b.medians.back());
  }
  add_row(fmt::format("Geometric mean of {}", a.queries.size()), GeometricMean(a.medians),
          GeometricMean(b.medians));
  add_row("Total", a.Total(), b.Total());
  add_row("Loading CSV", a.load, b.load);
  PrintTable(table);
}

}  // namespace

int BenchScaling(int argc, char** argv) {
  CommandLine command_line(
      "qe-bench scaling",
      "Times qe against itself on one thread, or on other data. The default data is TPC-H at "
      "scale factor 1.",
      "  qe-bench scaling --threads 2\n  qe-bench scaling --scale 3 --against-scale 0.3");
  DataChoice other;
  command_line.AddOption("--against-scale", "FACTOR", "Compare with this --scale",
                         [&](const std::string& text) { other.scale = text; });
  command_line.AddNumber("--against-rows", "Compare with these --rows", 1, Workload::kMostRows,
                         other.rows);
  Workload workload;
  if (const std::optional<int> status = workload.Parse(command_line, argc, argv)) return *status;
  if ((other.scale && !workload.data.scale) || (other.rows > 0 && workload.data.rows == 0))
    return command_line.RefuseUsage(
        "--against-scale goes with --scale, --against-rows with --rows");

  const bool same_data = other.given() == 0;
  Side a(workload, workload.data, workload.threads);
  Side b(workload, same_data ? workload.data : other, same_data ? 1 : workload.threads);
  if (a.queries.size() != b.queries.size())
    throw Failure{"qe-bench: the two folders hold different queries"};
  fmt::print("A: {}.\nB: {}.\n", a.description, b.description);
  // On other data, this only warms up.
  for (size_t i = 0; i < a.queries.size(); ++i) {
    if (Checksum(a.Run(i)) != Checksum(b.Run(i)) && same_data)
      throw Failure{fmt::format("qe-bench: {} differs on 1 thread", a.queries[i].name), kMismatch};
  }
  if (workload.runs > 0) PrintTimes(a, b, workload.runs);
  return kSuccess;
}

}  // namespace qe::tools::bench
