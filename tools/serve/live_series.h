// The series that the server answers from, kept up with folders that Prometheus is writing.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <span>

#include "absl/status/statusor.h"

#include "engine/session/series_store.h"

namespace qe::tools::serve {

// It is thread-safe.
class LiveSeries {
 public:
  // What it reads is charged to `accountant`, and reading ends early once `stopping` is set.
  LiveSeries(std::span<const SeriesSource> sources, size_t threads, size_t cache_bytes,
             Accountant& accountant, const std::atomic<bool>& stopping);

  // Looks for new data, unless it has just done so. If that fails, so does this until a later look
  // succeeds: to go on with old data would look as if the metrics had stopped.
  absl::StatusOr<OpenedSeries> Now();

 private:
  Accountant& accountant_;
  const std::atomic<bool>& stopping_;
  std::mutex mutex_;
  ThreadPool pool_;
  SeriesStore store_;
  absl::StatusOr<OpenedSeries> last_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace qe::tools::serve
