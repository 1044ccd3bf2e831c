#include "tools/serve/parameters.h"

#include "absl/strings/str_split.h"
#include "fmt/core.h"
#include "httplib.h"

#include "engine/types/metric_text.h"
#include "tools/serve/reply.h"
#include "tools/shared/command_line.h"

namespace qe::tools::serve {
namespace {

// Prometheus's clients send these for a span that is open at one end.
constexpr std::string_view kEarliestTime = "-292273086-05-16T16:47:06Z";
constexpr std::string_view kLatestTime = "292277025-08-18T07:12:54.999999999Z";

}  // namespace

// The library's own parser loses what follows a second equals sign, as in query=up{job="api"}.
void RequestParameters::AddEncoded(std::string_view text) {
  for (const absl::string_view part :
       absl::StrSplit(absl::string_view(text.data(), text.size()), '&', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> pair = absl::StrSplit(part, absl::MaxSplits('=', 1));
    values_.emplace_back(httplib::detail::decode_url(pair.first, /*convert_plus_to_space=*/true),
                         httplib::detail::decode_url(pair.second, /*convert_plus_to_space=*/true));
  }
}

std::string RequestParameters::Text(std::string_view name) const {
  const std::vector<std::string> all = All(name);
  return all.empty() ? "" : all[0];
}

std::vector<std::string> RequestParameters::All(std::string_view name) const {
  std::vector<std::string> all;
  for (const auto& [key, value] : values_) {
    if (key == name) all.push_back(value);
  }
  return all;
}

std::optional<int64_t> RequestParameters::Time(std::string_view name) const {
  const std::string text = Text(name);
  if (text.empty()) return std::nullopt;
  if (text == kEarliestTime) return -kMaxMillis;
  if (text == kLatestTime) return kMaxMillis;
  if (const std::optional<int64_t> time = ParseInstant(text)) return time;
  throw Refusal::BadParameter(
      name, fmt::format("cannot parse {} to a valid timestamp", QuoteString(text)));
}

std::optional<int64_t> RequestParameters::Duration(std::string_view name) const {
  const std::string text = Text(name);
  if (text.empty()) return std::nullopt;
  if (const std::optional<int64_t> duration = ParseDurationOrSeconds(text)) return duration;
  throw Refusal::BadParameter(
      name, fmt::format("cannot parse {} to a valid duration", QuoteString(text)));
}

size_t RequestParameters::Limit() const {
  const std::string text = Text("limit");
  const std::optional<size_t> limit = text.empty() ? 0 : ParseCount(text);
  if (!limit) throw Refusal::BadParameter("limit", "limit must be a non-negative whole number");
  return *limit == 0 ? SIZE_MAX : *limit;
}

}  // namespace qe::tools::serve
