// Times queries on qe and on its peers, and prints the table.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "tools/bench/peer.h"

namespace qe::tools::bench {

// Milliseconds: qe's, then each peer's.
using Times = std::vector<double>;

struct TimedQuery {
  std::string name;
  std::function<void()> run;  // On qe, unless it is a server.
  std::string request;        // For a peer.
};

struct Comparison {
  enum class Ratio : uint8_t { kQeToPeer, kPeerToQe };

  Ratio ratio;
  std::string included;  // What a time includes, beside running the query.
  std::string format;    // The format of the loaded data.
  Times load;
  Peer* qe_server = nullptr;  // If there is one, qe is asked and timed just as its peers are.
};

void PrintSideBySide(const std::vector<TimedQuery>& queries, std::deque<Peer>& peers, size_t runs,
                     const Comparison& comparison);

// Reads the value of --queries.
std::vector<size_t> ParseQueryNumbers(const std::string& list);

}  // namespace qe::tools::bench
