// What the server answers, in the shapes of Prometheus's HTTP API.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"

#include "engine/base/accountant.h"

namespace qe::tools::serve {

struct Reply {
  // The body counts against the memory limit until it has been sent.
  void Append(std::string_view text);

  int status = 200;
  std::string body;
  const char* content_type = "application/json";
  Charge held;
};

// Whatever handles a request throws this to end it with an error.
struct Refusal {
  static Refusal BadData(std::string message) { return {400, "bad_data", std::move(message)}; }
  static Refusal BadParameter(std::string_view name, std::string_view problem);
  static Refusal Timeout(std::string_view where);
  // For a failure while a query runs, or while the series are read.
  static Refusal Of(const absl::Status& status);

  Reply ToReply() const;

  int status;
  std::string type;
  std::string message;
};

// What Prometheus says when the parameter `limit` has cut an answer short.
inline constexpr std::string_view kTruncationWarning = "results truncated due to limit";

// `data` is JSON.
Reply SuccessWith(std::string_view data, bool is_truncated = false);

}  // namespace qe::tools::serve
