// Answers a dashboard's queries, and checks the answers before any is timed.
#pragma once

#include <deque>
#include <span>
#include <string>

#include "engine/session/session.h"
#include "tools/bench/peer.h"

namespace qe::tools::bench {

struct Panel {
  const char* name;
  const char* query;
};

// A line for metrics_peer.py.
std::string RequestFor(const Panel& panel, const promql::RequestTimes& times);

// Prints a table of verdicts, and each difference on standard error. Returns whether all agree.
bool CheckPanels(std::span<const Panel> panels, const promql::RequestTimes& times, Session& session,
                 bool asks_oracle, Peer& qe_server, std::deque<Peer>& peers);

}  // namespace qe::tools::bench
