// qe-bench: times the engines, and peers where they are installed, after checking the answers.
#include <cstdio>
#include <string_view>

#include "fmt/core.h"

#include "engine/session/status.h"
#include "tools/bench/commands.h"
#include "tools/bench/failure.h"

namespace qe::tools::bench {
namespace {

int Dispatch(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "tpch") return BenchTpch(argc - 1, argv + 1);
  if (command == "tpcds") return BenchTpcds(argc - 1, argv + 1);
  if (command == "files") return BenchFiles(argc - 1, argv + 1);
  if (command == "cores") return BenchCores(argc - 1, argv + 1);
  if (command == "operators") return BenchOperators(argc - 1, argv + 1);
  if (command == "memory") return BenchMemory(argc - 1, argv + 1);
  if (command == "scaling") return BenchScaling(argc - 1, argv + 1);
  if (command == "planning") return BenchPlanning(argc - 1, argv + 1);
  if (command == "promql") return BenchPromql(argc - 1, argv + 1);
  if (command == "engines") return BenchEngines(argc - 1, argv + 1);
  return BenchEngines(argc, argv);
}

// Leaves only the engine's own exceptions to the caller.
int DispatchAndReport(int argc, char** argv) try {
  return Dispatch(argc, argv);
} catch (const Failure& failure) {
  fmt::print(stderr, "{}\n", failure.diagnostic);
  return failure.exit_status;
} catch (const Error&) {
  throw;
} catch (const std::exception& error) {
  fmt::print(stderr, "qe-bench: {}\n", error.what());
  return kFailure;
}

int Main(int argc, char** argv) {
  // A run is long, so show each line as it comes, even down a pipe.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const absl::StatusOr<int> status =
      Guarded(nullptr, [&] { return DispatchAndReport(argc, argv); });
  if (status.ok()) return *status;
  fmt::print(stderr, "{}\n", std::string(status.status().message()));
  return ExitStatusOf(status.status());
}

}  // namespace
}  // namespace qe::tools::bench

int main(int argc, char** argv) { return qe::tools::bench::Main(argc, argv); }
