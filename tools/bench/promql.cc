// qe-bench promql: qe beside Prometheus and VictoriaMetrics, from query text to JSON.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "fmt/core.h"

#include "tools/bench/commands.h"
#include "tools/bench/failure.h"
#include "tools/bench/generated_series.h"
#include "tools/bench/promql_checks.h"
#include "tools/bench/report.h"
#include "tools/bench/side_by_side.h"
#include "tools/bench/timing.h"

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
  bool no_peers = false;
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

Times Load(const Options& options, Session& session, std::deque<Peer>& peers) {
  // It has no name, so even a run that is killed leaves nothing behind.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (file) WriteGeneratedSeries(file.get(), options.targets, options.samples);
  if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  const std::string path = fmt::format("/proc/{}/fd/{}", getpid(), fileno(file.get()));
  session.AddSeries(path);
  Times load = {Milliseconds([&] { Require(session.BindOrApply({"load", "up"})); })};
  for (Peer& peer : peers) load.push_back(peer.Load(path));
  return load;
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
  std::deque<Peer> peers = StartPeers(options);
  const Times load = Load(options, session, peers);
  if (!CheckPanels(options.panels, times, session, options.oracle, peers)) return kMismatch;
  if (options.runs == 0) return kSuccess;

  std::vector<TimedQuery> queries;
  queries.reserve(options.panels.size());
  for (const Panel& panel : options.panels) {
    queries.push_back(
        {panel.name, [&] { Respond(session, Prepare(session, panel)); }, RequestFor(panel, times)});
  }
  PrintSideBySide(queries, peers, options.runs,
                  {Comparison::Ratio::kPeerToQe, "planning and JSON", "OpenMetrics", load});
  return kSuccess;
}

}  // namespace qe::tools::bench
