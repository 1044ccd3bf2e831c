// Where the server listens, and which names of it a request may use.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace qe::tools::serve {

struct Address {
  // Reads HOST, HOST:PORT or [IPV6]:PORT. The host is returned in lowercase, without brackets.
  static std::optional<Address> Parse(std::string_view text);
  std::string Text() const;

  std::string host;
  std::optional<int> port;
};

// A web page can have its own domain resolve to this machine, and then read the server's answers.
// Its requests carry that domain in their Host header, so only the names of the loopback
// interface pass, and those in `own`.
bool IsOwnHost(std::string_view header, std::span<const std::string> own);

bool IsLoopback(const std::string& host);

}  // namespace qe::tools::serve
