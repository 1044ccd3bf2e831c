// --against-command: any engine, behind an adapter of the user's.
#pragma once

#include <chrono>
#include <memory>

#include "fuzz/against/peer.h"

namespace qe::tools {

// If the command exits, takes longer than `limit` to answer or breaks the protocol, this or the
// peer's Ask throws an `input` error.
std::unique_ptr<fuzz::Peer> StartCommandPeer(const std::string& command,
                                             std::chrono::seconds limit);

}  // namespace qe::tools
