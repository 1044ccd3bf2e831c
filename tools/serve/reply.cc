#include "tools/serve/reply.h"

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/io/result.h"

namespace qe::tools::serve {

void Reply::Append(std::string_view text) {
  if (const size_t size = body.size() + text.size(); size > body.capacity()) {
    held.Resize(2 * size);
    body.reserve(2 * size);
  }
  body += text;
}

Refusal Refusal::BadParameter(std::string_view name, std::string_view problem) {
  return BadData(fmt::format(R"(invalid parameter "{}": {})", name, problem));
}

Refusal Refusal::Timeout(std::string_view where) {
  return {503, "timeout", fmt::format("query timed out in {}", where)};
}

Refusal Refusal::Of(const absl::Status& status) {
  // A diagnostic is "PLACE: CATEGORY error: MESSAGE", and then lines that are for a terminal.
  constexpr std::string_view kBeforeMessage = " error: ";
  std::string message(status.message().substr(0, status.message().find('\n')));
  if (const size_t at = message.find(kBeforeMessage); at != std::string::npos)
    message.erase(0, at + kBeforeMessage.size());
  if (absl::IsCancelled(status)) return {503, "unavailable", "the server is shutting down"};
  // The second of these is a damaged file, which is no fault of the query.
  if (absl::IsInternal(status) || absl::IsFailedPrecondition(status))
    return {500, "internal", message};
  return {422, "execution", message};
}

Reply Refusal::ToReply() const {
  return {status, fmt::format(R"({{"status":"error","errorType":"{}","error":{}}})"
                              "\n",
                              type, JsonString(Printable(message)))};
}

Reply SuccessWith(std::string_view data, bool is_truncated) {
  Reply reply;
  reply.Append(R"({"status":"success","data":)");
  reply.Append(data);
  if (is_truncated) reply.Append(fmt::format(R"(,"warnings":["{}"])", kTruncationWarning));
  reply.Append("}\n");
  return reply;
}

}  // namespace qe::tools::serve
