// qe-serve: Prometheus's HTTP query API, read-only.
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/serve/http_server.h"
#include "tools/shared/allocator.h"
#include "tools/shared/budget_flags.h"
#include "tools/shared/promql_flags.h"
#include "tools/shared/table_flags.h"

namespace qe::tools::serve {
namespace {

std::atomic<bool> stop_was_asked = false;

// A second signal ends the process at once.
void AskToStop(int signal) {
  stop_was_asked = true;
  std::signal(signal, SIG_DFL);
}

struct ServeOptions {
  ApiOptions api;
  Address address{"127.0.0.1", 9090};
  std::vector<std::string> hosts;
};

void AddAddressFlags(CommandLine& command_line, ServeOptions& options) {
  command_line.AddOption("--listen", "HOST:PORT", "Default 127.0.0.1:9090; port 0 picks a free one",
                         [&](const std::string& text) {
                           const std::optional<Address> address = Address::Parse(text);
                           if (!address || !address->port)
                             throw UsageError{QuoteBriefly(text) + " is not like 127.0.0.1:9090"};
                           options.address.port = address->port;
                           if (!address->host.empty()) options.address.host = address->host;
                         });
  command_line.AddOption("--allow-host", "NAME",
                         "Another name that requests may call the server by; repeatable",
                         [&](const std::string& text) {
                           const std::optional<Address> address = Address::Parse(text);
                           if (!address || address->host.empty())
                             throw UsageError{QuoteBriefly(text) + " is no host name"};
                           options.hosts.push_back(address->host);
                         });
}

void AddLimitFlags(CommandLine& command_line, ApiOptions& options) {
  command_line.AddOption(
      "--timeout", "DURATION", "For each request, its wait included; default 2m",
      [&](const std::string& text) { options.budget.time = ParseTimeout(text); });
  command_line.AddOption("--memory-limit", "SIZE",
                         "For the series and all requests; default 80% of the machine's memory",
                         [&](const std::string& text) { options.budget.memory = ParseSize(text); });
  command_line.AddOption(
      "--cache-size", "SIZE", "For each folder's decoded samples; default 512MB; 0 keeps none",
      [&](const std::string& text) { options.cache_bytes = text == "0" ? 0 : ParseSize(text); });
  command_line.AddNumber("--concurrency", "How many requests work at once; default 8", 1, 128,
                         options.concurrency);
  command_line.AddNumber("--threads", "For each request; default one for each usable core", 1,
                         kMaxThreads, options.threads);
}

std::optional<int> ParseOptions(int argc, char** argv, ServeOptions& options) {
  CommandLine command_line("qe-serve", "Serves Prometheus's HTTP query API, read-only.",
                           "  qe-serve --series /var/lib/prometheus --listen 127.0.0.1:9091\n"
                           "  qe-serve --series 'dumps/*.om'");
  TableFlags tables;
  tables.AddSeriesFlagsTo(command_line);
  AddAddressFlags(command_line, options);
  AddLimitFlags(command_line, options.api);
  AddLookbackFlag(command_line, options.api.promql);
  AddDurationFlag(command_line, "--subquery-step", "Of a subquery that gives none; default 1m",
                  options.api.promql.subquery_step);
  AddFeatureFlag(command_line, options.api.promql.features);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return status;
  if (tables.empty()) return command_line.RefuseUsage("--series is required");
  if (const std::optional<std::string> problem = tables.Problem())
    return command_line.RefuseUsage(*problem);
  options.api.series = tables.SeriesSources();
  options.hosts.push_back(options.address.host);
  return std::nullopt;
}

int Main(int argc, char** argv) {
  ServeOptions options;
  if (const std::optional<int> status = ParseOptions(argc, argv, options)) return *status;
  PreferLargePages();
  Api api(std::move(options.api), stop_was_asked);
  HttpServer server(api, options.hosts, stop_was_asked);
  Address& address = options.address;
  errno = EADDRNOTAVAIL;  // A name that does not resolve sets none.
  const std::optional<int> port = server.Bind(address);
  if (!port) {
    const std::string reason = std::generic_category().message(errno);
    fmt::print(stderr, "qe-serve: cannot listen on {}: {}\n", Printable(address.Text()), reason);
    return kFailure;
  }
  address.port = port;
  if (const absl::Status opened = api.Open(); !opened.ok()) {
    fmt::print(stderr, "{}\n", std::string(opened.message()));
    return kFailure;
  }
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, AskToStop);
  if (!IsLoopback(address.host))
    fmt::print(stderr, "qe-serve: anyone who can reach this address can read all the series\n");
  fmt::print("Listening on http://{}\n", address.Text());
  std::fflush(stdout);
  if (server.Serve()) return kSuccess;
  fmt::print(stderr, "qe-serve: cannot accept connections any more\n");
  return kFailure;
}

}  // namespace
}  // namespace qe::tools::serve

int main(int argc, char** argv) { return qe::tools::serve::Main(argc, argv); }
