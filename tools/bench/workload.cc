#include "tools/bench/workload.h"

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/bench/failure.h"
#include "tools/bench/operator_folder.h"
#include "tools/bench/report.h"
#include "tools/bench/side_by_side.h"

namespace qe::tools::bench {
namespace {

namespace fs = std::filesystem;

// It keeps six decimal places of a DECIMAL's mean or quotient, where qe gives a DOUBLE.
constexpr double kDataFusionTolerance = 1e-6;

bool HasPackage(const fs::path& venv, const std::string& package) {
  std::error_code missing;
  for (const fs::directory_entry& python : fs::directory_iterator(venv / "lib", missing)) {
    if (fs::exists(python.path() / "site-packages" / package)) return true;
  }
  return false;
}

}  // namespace

std::string DataChoice::Describe() const {
  if (folder) return "The queries in " + folder->string();
  return scale ? (is_tpcds ? "TPC-DS SF" : "TPC-H SF") + *scale
               : "Operators over " + Counted(rows, "row");
}

fs::path DataChoice::Find(const fs::path& peers_folder, bool is_parquet) const {
  if (folder) return *folder;
  fs::path generated = peers_folder / (scale ? (is_tpcds ? "tpcds-sf" : "tpch-sf") + *scale
                                             : fmt::format("operators-{}", rows));
  if (is_parquet) generated += "-parquet";
  if (!scale) WriteOperatorFolder(generated, rows);
  if (!scale || fs::exists(generated)) return generated;
  throw Failure{fmt::format("qe-bench: no data at scale {0}; `ci/peers {1}{0}` generates it",
                            Printable(*scale),
                            is_tpcds     ? "tpcds "
                            : is_parquet ? "parquet "
                                         : "")};
}

void Workload::AddPeerOptions(CommandLine& command_line) {
  command_line.AddFlag("--no-peers", "Run qe alone", no_peers);
  command_line.AddOption("--peer", "NAME", "Only duckdb, or only datafusion",
                         [this](const std::string& name) {
                           only_peer = Lowercase(name);
                           if (only_peer != "duckdb" && only_peer != "datafusion")
                             throw UsageError{"the peers are duckdb and datafusion"};
                         });
}

std::optional<int> Workload::Parse(CommandLine& command_line, int argc, char** argv,
                                   const DataChoice& default_data) {
  command_line.AddOption("--scale", "FACTOR", "The data that ci/peers has generated",
                         [this](const std::string& text) { data.scale = text; });
  command_line.AddNumber("--rows", "The operators' tables, with so many sales", 1, kMostRows,
                         data.rows);
  command_line.AddOption("--data", "DIR", "Another folder of tables, queries and answers",
                         [this](const std::string& path) { data.folder = path; });
  command_line.AddOption("--queries", "A,B", "Default all",
                         [this](const std::string& list) { queries = ParseQueryNumbers(list); });
  command_line.AddNumber("--threads", "For each engine; default 2", 1, 1024, threads);
  command_line.AddNumber("--runs", "Measured runs of each query; default 5", 0, 100'000, runs);
  command_line.AddOption("--peers", "DIR", "What ci/peers installed; default build/peers",
                         [this](const std::string& path) { peers_folder = path; });
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return status;
  if (data.given() > 1) return command_line.RefuseUsage("give one of --scale, --rows and --data");
  if (data.given() == 0) data = default_data;
  data.is_tpcds = default_data.is_tpcds;
  return std::nullopt;
}

std::deque<Peer> Workload::StartPeers() const {
  std::deque<Peer> peers;
  const fs::path venv = peers_folder / "venv";
  const auto start = [&](const std::string& name, bool installed, double tolerance) {
    if (no_peers || (only_peer && only_peer != Lowercase(name))) return;
    if (installed) {
      peers.emplace_back(name, venv / "bin/python", "bench." + Lowercase(name) + "_peer",
                         std::vector{std::to_string(threads)}, tolerance);
    } else {
      fmt::print(stderr, "qe-bench: {} is not installed; `ci/peers` installs it\n", name);
    }
  };
  start("DuckDB", fs::exists(venv / "bin/python"), 0);
  // TPC-DS comes in the dialect of DuckDB.
  if (!data.is_tpcds) start("DataFusion", HasPackage(venv, "datafusion"), kDataFusionTolerance);
  return peers;
}

}  // namespace qe::tools::bench
