// qe-bench memory: each engine's peak, in a process that only loads and runs the queries.
#include <unistd.h>

#include <fstream>

#include "fmt/core.h"

#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/report.h"
#include "tools/bench/tpch_folder.h"
#include "tools/bench/workload.h"

namespace qe::tools::bench {
namespace {

// Unlike getrusage's figure, this one does not start from the parent's.
double PeakMebibytes(pid_t process) {
  const std::string path = fmt::format("/proc/{}/status", process);
  std::ifstream status(path);
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return kibibytes / 1024;
  }
  throw Failure{fmt::format("qe-bench: '{}' does not give the peak of memory", path)};
}

}  // namespace

int BenchMemory(int argc, char** argv) {
  CommandLine command_line("qe-bench memory",
                           "Gives each engine's peak of resident memory, by default on TPC-H at "
                           "scale factor 1. It checks no answer.",
                           "  qe-bench memory --scale 1 --runs 1");
  Workload workload;
  workload.AddPeerOptions(command_line);
  if (const std::optional<int> status = workload.Parse(command_line, argc, argv)) return *status;
  const std::filesystem::path data = workload.data.Find(workload.peers_folder);
  const std::vector<TpchQuery> queries = ReadQueries(data, workload.queries);
  const auto measure = [&](pid_t process, const auto& run) {
    const double loading = PeakMebibytes(process);
    for (const TpchQuery& query : queries) {
      for (size_t i = 0; i < workload.runs; ++i) run(query);
    }
    return std::array{loading, PeakMebibytes(process)};
  };

  Session session({.threads = workload.threads});
  LoadTables(session, data);
  const std::array ours =
      measure(getpid(), [&](const TpchQuery& query) { Require(Execute(session, query)); });
  std::vector<ReportRow> table = {
      {"Peak", "qe"}, {"Loading", Figure(ours[0])}, {"Loading and running", Figure(ours[1])}};
  std::string engines = DescribeBuildAndMachine();
  for (Peer& peer : workload.StartPeers()) {
    peer.Load(data);
    const std::array theirs =
        measure(peer.process(), [&](const TpchQuery& query) { peer.Time(query.text); });
    engines += fmt::format("; {} {}", peer.name(), peer.Version());
    table[0].insert(table[0].end(), {peer.name(), "qe/" + peer.name()});
    for (size_t i = 0; i < ours.size(); ++i)
      table[i + 1].insert(table[i + 1].end(), {Figure(theirs[i]), Figure(ours[i] / theirs[i])});
  }
  fmt::print("{} on {}, tables in memory.\n\n{}.\nResident MiB, over {} of each query.\n",
             workload.data.Describe(), Counted(workload.threads, "thread"), engines,
             Counted(workload.runs, "run"));
  PrintTable(table);
  return kSuccess;
}

}  // namespace qe::tools::bench
