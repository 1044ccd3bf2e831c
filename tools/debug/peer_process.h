// --against: another engine, behind the adapter in tools/against.
#pragma once

#include <memory>

#include "fuzz/against/peer.h"

namespace qe::tools {

// Throws an `input` error, which says what to install, if it does not start.
std::unique_ptr<fuzz::Peer> StartPeer(SqlDialect dialect);

}  // namespace qe::tools
