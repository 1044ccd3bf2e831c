// qe-bench promql: qe-serve beside Prometheus and VictoriaMetrics, all over HTTP.
#include <algorithm>
#include <array>

#include "fmt/core.h"

#include "tools/bench/commands.h"
#include "tools/bench/generated_series.h"
#include "tools/bench/promql_checks.h"
#include "tools/bench/promql_data.h"
#include "tools/bench/report.h"
#include "tools/bench/side_by_side.h"
#include "tools/shared/command_line.h"

namespace qe::tools::bench {
namespace {

namespace fs = std::filesystem;

constexpr auto kPanels = std::to_array<Panel>({
    {"CPU", "rate(process_cpu_seconds_total[5m])"},
    {"requests", "sum by (job) (rate(http_requests_total[5m]))"},
    {"error ratio", R"(sum by (job, handler) (rate(http_requests_total{code=~"5.."}[5m])))"
                    " / sum by (job, handler) (rate(http_requests_total[5m]))"},
    {"p99 latency",
     "histogram_quantile(0.99, sum by (job, le) (rate(http_request_duration_seconds_bucket[5m])))"},
    {"mean latency", R"(rate(http_request_duration_seconds_sum{job="api"}[5m]))"
                     R"( / rate(http_request_duration_seconds_count{job="api"}[5m]))"},
    {"memory by version",
     "sum by (version) (process_resident_memory_bytes"
     " * on (job, instance) group_left (version) app_build_info)"},
    {"busiest handlers", "topk(10, sum by (instance, handler) (rate(http_requests_total[5m])))"},
    {"utilization", "avg by (job, pool) (worker_utilization_ratio)"},
    {"smoothed utilization", R"(avg_over_time(worker_utilization_ratio{job="api"}[10m]))"},
    {"peak requests", "max_over_time(sum by (job) (rate(http_requests_total[5m]))[30m:1m])"},
});

struct Options {
  size_t targets = 100;
  size_t samples = 1000;
  size_t step = kScrapeSeconds;
  std::vector<Panel> panels{kPanels.begin(), kPanels.end()};
  size_t threads = 2;
  size_t runs = 5;
  fs::path peers_folder = DefaultPeersFolder();
  std::optional<fs::path> data_folder;
  bool no_peers = false;
  bool no_cache = false;
  bool oracle = false;
};

std::vector<Panel> ParsePanels(const std::string& list) {
  std::vector<Panel> panels;
  for (const size_t number : ParseQueryNumbers(list)) {
    if (number < 1 || number > kPanels.size())
      throw UsageError{fmt::format("the queries are numbered from 1 to {}", kPanels.size())};
    panels.push_back(kPanels[number - 1]);
  }
  return panels;
}

std::optional<int> ParseOptions(int argc, char** argv, Options& options) {
  CommandLine command_line("qe-bench promql",
                           "Times a dashboard's range queries beside Prometheus and "
                           "VictoriaMetrics, after checking that the answers agree.",
                           "  ci/peers promql\n  qe-bench promql --targets 20 --queries 2,4");
  command_line.AddNumber("--targets", "Each has 100 series; default 100", 1, 50'000,
                         options.targets);
  command_line.AddNumber("--samples", "Of each series, 15 s apart; default 1000", 50, 1'000'000,
                         options.samples);
  command_line.AddNumber("--step", "In seconds, a multiple of 15; default 15", 1, 86'400,
                         options.step);
  command_line.AddOption("--queries", "A,B", "Default all",
                         [&](const std::string& list) { options.panels = ParsePanels(list); });
  command_line.AddNumber("--threads", "For qe and its peers; default 2", 1, 1024, options.threads);
  command_line.AddNumber("--runs", "Timed runs of each query; default 5; 0 only checks", 0, 100'000,
                         options.runs);
  command_line.AddOption("--peers", "DIR", "What ci/peers installed; default build/peers",
                         [&](const std::string& path) { options.peers_folder = path; });
  command_line.AddOption("--keep-data", "DIR", "Keep the blocks there, and use them again",
                         [&](const std::string& path) { options.data_folder = path; });
  command_line.AddFlag("--no-cache", "Have qe decode its samples for every query",
                       options.no_cache);
  command_line.AddFlag("--no-peers", "Check and time qe alone", options.no_peers);
  command_line.AddFlag("--oracle", "Check against the oracle too, which is slow", options.oracle);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return status;
  if (options.step % kScrapeSeconds != 0)
    return command_line.RefuseUsage("--step must be a multiple of 15");
  return std::nullopt;
}

// Prometheus 2 includes a range's left edge. No sample and no step of the subquery lies on one.
promql::RequestTimes TimesOf(const Options& options) {
  const int64_t start = kSeriesBegin + 1;
  const int64_t end = start + static_cast<int64_t>(options.samples) * kScrapeSeconds;
  return {start * 1000, end * 1000, static_cast<int64_t>(options.step) * 1000};
}

std::deque<Peer> StartPeers(const Options& options) {
  std::deque<Peer> peers;
  if (options.no_peers) return peers;
  for (const auto& [name, program] :
       {std::pair("Prometheus", "prometheus"), std::pair("VictoriaMetrics", "victoria-metrics")}) {
    if (const fs::path path = options.peers_folder / "bin" / program; fs::exists(path)) {
      peers.emplace_back(name, "python3", "bench.metrics_peer",
                         std::vector<std::string>{path, std::to_string(options.threads)});
    } else {
      fmt::print(stderr, "qe-bench: {} is not installed; `ci/peers promql` installs it\n", name);
    }
  }
  return peers;
}

Peer StartQe(const Options& options) {
  std::vector<std::string> arguments = {
      fs::read_symlink("/proc/self/exe").replace_filename("qe-serve"),
      std::to_string(options.threads)};
  if (options.no_cache) arguments.emplace_back("--cache-size=0");
  return {"qe-serve", "python3", "bench.metrics_peer", arguments};
}

}  // namespace

int BenchPromql(int argc, char** argv) {
  Options options;
  if (const std::optional<int> status = ParseOptions(argc, argv, options)) return *status;
  const promql::RequestTimes times = TimesOf(options);
  Session session(
      {.threads = options.threads, .language = Language::kPromql, .promql = {.times = times}});
  fmt::print("Range queries of {} on {}: {} series of {} samples.\n",
             Counted((times.end - times.start) / times.step + 1, "step"),
             Counted(options.threads, "thread"), options.targets * kSeriesOfTarget,
             options.samples);
  const PromqlData data(options.targets, options.samples, options.peers_folder / "bin" / "promtool",
                        options.data_folder);
  session.AddSeries(data.path());
  Peer qe_server = StartQe(options);
  std::deque<Peer> peers = StartPeers(options);
  Times load = {qe_server.Load(data.path())};
  // VictoriaMetrics cannot read blocks, and its importer for them loses series now and then.
  for (Peer& peer : peers)
    load.push_back(peer.Load(peer.name() == "Prometheus" ? data.path() : data.text()));
  if (!CheckPanels(options.panels, times, session, options.oracle, qe_server, peers))
    return kMismatch;
  if (options.runs == 0) return kSuccess;

  std::vector<TimedQuery> queries;
  queries.reserve(options.panels.size());
  for (const Panel& panel : options.panels)
    queries.push_back({.name = panel.name, .request = RequestFor(panel, times)});
  PrintSideBySide(queries, peers, options.runs,
                  {Comparison::Ratio::kPeerToQe, "HTTP", "the series", load, &qe_server});
  return kSuccess;
}

}  // namespace qe::tools::bench
