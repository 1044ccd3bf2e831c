#include "tools/serve/api.h"

#include <algorithm>
#include <array>

#include "engine/session/status.h"
#include "tools/serve/metadata.h"
#include "tools/serve/query.h"

namespace qe::tools::serve {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

struct FixedAnswer {
  std::string_view path;
  std::string_view data;
};

// Grafana picks the features that it uses by the version, so that is the Prometheus whose language
// qe speaks. It also asks for things that qe has none of.
constexpr auto kFixedAnswers = std::to_array<FixedAnswer>({
    {"/api/v1/status/buildinfo", R"({"version":"3.15.0","revision":"qe )" QE_VERSION
                                 R"(","branch":"","buildUser":"","buildDate":"","goVersion":""})"},
    {"/api/v1/metadata", "{}"},
    {"/api/v1/rules", R"({"groups":[]})"},
    {"/api/v1/alerts", R"({"alerts":[]})"},
    {"/api/v1/query_exemplars", "[]"},
});

// The NAME of /api/v1/label/NAME/values.
std::optional<std::string_view> LabelInPath(std::string_view path) {
  constexpr std::string_view kBefore = "/api/v1/label/";
  constexpr std::string_view kAfter = "/values";
  if (!path.starts_with(kBefore)) return std::nullopt;
  path.remove_prefix(kBefore.size());
  if (!path.ends_with(kAfter)) return std::nullopt;
  return path.substr(0, path.size() - kAfter.size());
}

}  // namespace

Api::Api(ApiOptions options, const std::atomic<bool>& stopping)
    : options_(std::move(options)),
      stopping_(stopping),
      accountant_(std::make_shared<Accountant>(options_.budget)),
      series_(options_.series, options_.threads, options_.cache_bytes, *accountant_, stopping),
      slots_(options_.concurrency, options_.threads) {}

Reply Api::Answer(std::string_view path, const RequestParameters& parameters) {
  try {
    return Route(path, parameters);
  } catch (const Refusal& refusal) {
    return refusal.ToReply();
  } catch (...) {
    return Refusal::Of(StatusOfException(nullptr)).ToReply();
  }
}

Reply Api::Route(std::string_view path, const RequestParameters& parameters) {
  if (path == "/api/v1/query" || path == "/api/v1/query_range") {
    promql::Options options = options_.promql;
    options.times = path.ends_with("range") ? RangeOf(parameters) : InstantOf(parameters);
    return WithinLimits(parameters, [&](const OpenedSeries& series, Session& session) {
      return AnswerQuery(parameters, options, series, session);
    });
  }
  const std::optional<std::string_view> label = LabelInPath(path);
  if (label || path == "/api/v1/labels" || path == "/api/v1/series") {
    return WithinLimits(parameters, [&](const OpenedSeries& series, Session& /*session*/) {
      if (label) return ListLabelValues(*label, parameters, series);
      return (path.ends_with("series") ? ListSeries : ListLabelNames)(parameters, series);
    });
  }
  if (const auto* fixed = std::ranges::find(kFixedAnswers, path, &FixedAnswer::path);
      fixed != kFixedAnswers.end()) {
    return SuccessWith(fixed->data);
  }
  if (path == "/-/ready" || path == "/-/healthy")
    return {200, fmt::format("qe-serve is {}.\n", path.substr(3)), "text/plain"};
  throw Refusal{404, "not_found", "no such endpoint; queries go to /api/v1/query"};
}

Reply Api::WithinLimits(const RequestParameters& parameters, Work work) {
  milliseconds timeout = std::min<milliseconds>(*options_.budget.time, std::chrono::hours(24));
  if (const std::optional<int64_t> asked = parameters.Duration("timeout"))
    timeout = std::clamp(milliseconds(*asked), milliseconds(0), timeout);
  const Clock::time_point deadline = Clock::now() + timeout;
  std::optional<Reply> reply =
      slots_.Run(deadline, [&](Session& session) { return WorkUntil(deadline, work, session); });
  if (!reply) throw Refusal::Timeout("query queue");
  return *std::move(reply);
}

Reply Api::WorkUntil(QuerySlots::Deadline deadline, Work work, Session& session) {
  const absl::StatusOr<OpenedSeries> series = series_.Now();
  if (!series.ok()) throw Refusal::Of(series.status());

  // A watch's clock is coarse. With this margin, it never ends the work before the deadline.
  constexpr milliseconds kMargin(12);
  const Budget budget{.time = std::chrono::ceil<milliseconds>(deadline - Clock::now()) + kMargin};
  Watch watch(budget, stopping_, accountant_.get());
  const Watch::Scope scope(&watch);
  try {
    Checkpoint();
    return work(*series, session);
  } catch (...) {
    if (Clock::now() >= deadline) throw Refusal::Timeout("expression evaluation");
    throw;
  }
}

}  // namespace qe::tools::serve
