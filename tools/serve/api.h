// Prometheus's HTTP API, apart from HTTP itself: from a path and parameters to a reply.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string_view>
#include <vector>

#include "tools/serve/live_series.h"
#include "tools/serve/parameters.h"
#include "tools/serve/query_slots.h"
#include "tools/serve/reply.h"

namespace qe::tools::serve {

struct ApiOptions {
  std::vector<SeriesSource> series;
  promql::Options promql;
  // The time is for each request, its wait for a slot included. The memory is for all together.
  Budget budget{.time = std::chrono::minutes(2)};
  size_t concurrency = 8;
  size_t threads = 0;  // For each request. 0 is one for each core.
  size_t cache_bytes = tsdb::FolderOptions().cache_bytes;
};

// It is thread-safe.
class Api {
 public:
  // Once `stopping` is set, the requests that are at work end with an error.
  Api(ApiOptions options, const std::atomic<bool>& stopping);

  // Opens the series, so that a wrong path is found before the first request.
  absl::Status Open() { return series_.Now().status(); }
  Reply Answer(std::string_view path, const RequestParameters& parameters);

 private:
  using Work = absl::FunctionRef<Reply(const OpenedSeries&, Session&)>;

  Reply Route(std::string_view path, const RequestParameters& parameters);
  Reply WithinLimits(const RequestParameters& parameters, Work work);
  Reply WorkUntil(QuerySlots::Deadline deadline, Work work, Session& session);

  ApiOptions options_;
  const std::atomic<bool>& stopping_;
  std::shared_ptr<Accountant> accountant_;
  LiveSeries series_;
  QuerySlots slots_;
};

}  // namespace qe::tools::serve
