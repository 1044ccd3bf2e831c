// The lines that qe and another engine's adapter exchange. docs/reference/engine-protocol.md
// describes them.
#pragma once

#include <string_view>

#include "fuzz/against/peer.h"

namespace qe::tools {

// The readers throw this for a line that breaks the protocol.
struct ProtocolError {
  std::string message;
};

// The adapter's first line.
struct Greeting {
  std::optional<std::string> version;  // None if the engine could not start.
  std::string message;                 // Why it could not.
  SqlDialect dialect = SqlDialect::kPostgres;
  bool takes_plans = false;
  std::vector<std::string> without;
};

// The dialects that a peer may have: postgres, duckdb and datafusion.
std::optional<SqlDialect> PeerDialectNamed(std::string_view name);

std::string RequestLine(const std::string& statement);
Greeting ReadGreeting(std::string_view line);
fuzz::Reply ReadReply(std::string_view line);

}  // namespace qe::tools
