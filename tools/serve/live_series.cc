#include "tools/serve/live_series.h"

#include <algorithm>
#include <cstdio>

#include "fmt/core.h"

#include "engine/session/status.h"

namespace qe::tools::serve {

LiveSeries::LiveSeries(std::span<const SeriesSource> sources, size_t threads, size_t cache_bytes,
                       Accountant& accountant, const std::atomic<bool>& stopping)
    : accountant_(accountant),
      stopping_(stopping),
      pool_(threads),
      store_(pool_, /*reads_any_file=*/false,
             [](const Note& note) { fmt::print(stderr, "{}\n", note.Text()); },
             {.cache_bytes = cache_bytes}) {
  for (const SeriesSource& source : sources) store_.AddFile(source);
}

absl::StatusOr<OpenedSeries> LiveSeries::Now() {
  using Clock = std::chrono::steady_clock;
  const std::lock_guard lock(mutex_);
  const Clock::time_point start = Clock::now();
  if (start < next_look_) return last_;
  // This serves all requests, so the timeout of the one that set it off does not apply.
  const Budget untimed;
  Watch watch(untimed, stopping_, &accountant_);
  const Watch::Scope scope(&watch);
  const bool is_first = next_look_ == Clock::time_point();
  last_ = Guarded(nullptr, [&] { return is_first ? store_.Open() : store_.Reopen(); });
  // Requests wait meanwhile, so a large log is looked at less often.
  const Clock::time_point end = Clock::now();
  next_look_ = end + std::clamp<Clock::duration>(10 * (end - start), std::chrono::seconds(1),
                                                 std::chrono::seconds(30));
  return last_;
}

}  // namespace qe::tools::serve
