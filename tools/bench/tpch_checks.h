// What must hold before `qe-bench tpch` times anything.
#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "tools/bench/peer.h"
#include "tools/bench/tpch_folder.h"
#include "tools/shared/command_line.h"

namespace qe::tools::bench {

struct CheckedQueries {
  std::vector<TpchQuery> answered;  // The others failed, or are unsupported.
  ExitStatus exit_status = kSuccess;
};

// Holds qe's answers to the reference, to each peer, and to its own at 1, 2 and 8 threads. Prints
// a table of verdicts, and on standard error the reason for each bad one. `session` and the peers
// have loaded `data`.
CheckedQueries CheckAnswers(const std::vector<TpchQuery>& queries,
                            const std::filesystem::path& data, Session& session,
                            size_t session_threads, std::deque<Peer>& peers);

}  // namespace qe::tools::bench
