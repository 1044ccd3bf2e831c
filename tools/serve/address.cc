#include "tools/serve/address.h"

#include <arpa/inet.h>

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "tools/shared/command_line.h"

namespace qe::tools::serve {

std::optional<Address> Address::Parse(std::string_view text) {
  const bool has_brackets = text.starts_with('[');
  const size_t end = std::min(text.find(has_brackets ? ']' : ':'), text.size());
  if (has_brackets && end == text.size()) return std::nullopt;
  Address address{Lowercase(text.substr(0, end).substr(has_brackets ? 1 : 0))};
  const std::string_view rest = text.substr(has_brackets ? end + 1 : end);
  if (rest.empty()) return address;
  const std::optional<size_t> port = ParseCount(std::string(rest.substr(1)));
  if (rest[0] != ':' || !port || *port > UINT16_MAX) return std::nullopt;
  address.port = static_cast<int>(*port);
  return address;
}

std::string Address::Text() const {
  const std::string name = host.find(':') == std::string::npos ? host : '[' + host + ']';
  return port ? fmt::format("{}:{}", name, *port) : name;
}

bool IsOwnHost(std::string_view header, std::span<const std::string> own) {
  const std::optional<Address> address = Address::Parse(header);
  return address && (IsLoopback(address->host) || std::ranges::count(own, address->host) > 0);
}

bool IsLoopback(const std::string& host) {
  in_addr parsed{};
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && inet_pton(AF_INET, host.c_str(), &parsed) == 1);
}

}  // namespace qe::tools::serve
