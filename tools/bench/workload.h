// The options that the SQL benchmarks share: which data, queries, threads and peers.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/bench/peer.h"
#include "tools/shared/command_line.h"

namespace qe::tools::bench {

// TPC-H or TPC-DS at a scale factor, the operators' tables at a number of rows, or any folder.
struct DataChoice {
  std::optional<std::string> scale;
  size_t rows = 0;
  std::optional<std::filesystem::path> folder;
  bool is_tpcds = false;

  int given() const { return int{scale.has_value()} + int{rows > 0} + int{folder.has_value()}; }
  std::string Describe() const;
  // The operators' tables are generated if they are missing.
  std::filesystem::path Find(const std::filesystem::path& peers_folder,
                             bool is_parquet = false) const;
};

struct Workload {
  static constexpr size_t kMostRows = 1'000'000'000;

  DataChoice data;
  std::vector<size_t> queries;
  size_t threads = 2;
  size_t runs = 5;
  std::filesystem::path peers_folder = DefaultPeersFolder();
  bool no_peers = false;
  std::optional<std::string> only_peer;

  // For the commands that call StartPeers.
  void AddPeerOptions(CommandLine& command_line);
  // Adds the other options, and parses as CommandLine does.
  std::optional<int> Parse(CommandLine& command_line, int argc, char** argv,
                           const DataChoice& default_data = {.scale = "1"});
  // Starts the peers that are installed and wanted. They have loaded nothing yet.
  std::deque<Peer> StartPeers() const;
};

}  // namespace qe::tools::bench
