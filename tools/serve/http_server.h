// Carries the API over HTTP, and refuses the requests that must not reach it.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "httplib.h"

#include "tools/serve/address.h"
#include "tools/serve/api.h"

namespace qe::tools::serve {

class HttpServer final : private httplib::Server {
 public:
  // `hosts` are the names that a request may call the server by, beside its addresses.
  HttpServer(Api& api, std::vector<std::string> hosts, const std::atomic<bool>& stopping);

  // Returns the port, which the system picks if `address` has port 0. On failure, see errno.
  std::optional<int> Bind(const Address& address);
  // Answers requests until `stopping` is set, and then waits for those that have begun.
  bool Serve();

 private:
  // The library calls this on one of its threads for each connection.
  bool process_and_close_socket(int socket) override;

  std::optional<Refusal> Screen(const httplib::Request& request) const;
  Reply Answer(const httplib::Request& request, std::string_view form);
  Reply AnswerPost(const httplib::Request& request, const httplib::ContentReader& read);

  Api& api_;
  std::vector<std::string> hosts_;
  const std::atomic<bool>& stopping_;
  std::atomic<size_t> connections_ = 0;
};

}  // namespace qe::tools::serve
