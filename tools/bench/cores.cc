// qe-bench cores: each query's serial share, and the speed-up that it leaves for many cores.
//
// One thread plays all the threads of a pool, and times each task. So the work is cut up, and its
// parts are merged, just as on that many cores. What cores would take from each other, such as
// memory bandwidth, does not show, so the speed-ups are upper bounds.
#include <fmt/format.h>

#include <array>

#include "engine/session/session.h"
#include "engine/vectorized/executor.h"
#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/timing.h"
#include "tools/bench/tpch_folder.h"
#include "tools/bench/workload.h"

namespace qe::tools::bench {
namespace {

constexpr std::array<size_t, 2> kCores = {16, 64};

// In milliseconds, planning included.
struct Played {
  double serial;
  double on_cores;
};

Played PlayOn(size_t cores, Session& session, const TpchQuery& query, size_t runs) {
  std::vector<double> serial;
  std::vector<double> on_cores;
  while (serial.size() < runs) {
    ThreadPool pool(cores, ThreadPool::Dealing::kTimed);
    const double total = Milliseconds([&] {
      const Query best = Require(Optimize(Require(BindAfterPreparing(session, query))));
      ExecuteVectorized(Lower(best.plan.root), best.tables, pool, {});
    });
    serial.push_back(total - 1000 * pool.timing().in_shared_jobs.count());
    on_cores.push_back(total - 1000 * pool.timing().saved.count());
  }
  return {Median(serial), Median(on_cores)};
}

}  // namespace

int BenchCores(int argc, char** argv) {
  CommandLine command_line("qe-bench cores",
                           "Gives each query's serial share, and the speed-up that follows for 16 "
                           "and 64 cores. It checks no answer.",
                           "  qe-bench cores --scale 1\n  qe-bench cores --rows 10000000");
  Workload workload;
  if (const std::optional<int> status = workload.Parse(command_line, argc, argv)) return *status;
  if (workload.runs == 0) return command_line.RefuseUsage("--runs must be at least 1");
  const std::filesystem::path data = workload.data.Find(workload.peers_folder);
  Session session({.threads = workload.threads});
  Require(session.AddDirectory(data));

  std::vector<ReportRow> table = {
      {"Query", "1 core, ms", "Serial, %", "Speed-up on 16", "Speed-up on 64"}};
  std::array<std::vector<double>, kCores.size()> speed_ups;
  for (const TpchQuery& query : ReadQueries(data, workload.queries)) {
    Require(Execute(session, query));
    const double alone = PlayOn(1, session, query, workload.runs).on_cores;
    ReportRow& row = table.emplace_back(ReportRow{query.name, Figure(alone)});
    for (size_t i = 0; i < kCores.size(); ++i) {
      const Played played = PlayOn(kCores[i], session, query, workload.runs);
      if (i == 0) row.push_back(Figure(100 * played.serial / alone));
      row.push_back(Figure(speed_ups[i].emplace_back(alone / played.on_cores)));
    }
  }
  table.push_back({"Geometric mean", "", "", Figure(GeometricMean(speed_ups[0])),
                   Figure(GeometricMean(speed_ups[1]))});
  fmt::print("{}.\n\n{}.\nPlanning included: medians of {}.\n", workload.data.Describe(),
             DescribeBuildAndMachine(), Counted(workload.runs, "run"));
  PrintTable(table);
  return kSuccess;
}

}  // namespace qe::tools::bench
