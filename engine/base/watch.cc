#include "engine/base/watch.h"

#include <ctime>
#include <utility>

#include "fmt/core.h"

namespace qe {
namespace {

using std::chrono::milliseconds;

// Measuring costs microseconds, which a smaller allocation would notice.
constexpr size_t kLargeAllocation = size_t{4} << 20;
// What a statement may take even in a process that is over its limit, so that DROP TABLE runs.
constexpr size_t kAllowance = size_t{8} << 20;
constexpr milliseconds kBetweenReports(100);

thread_local Watch* current = nullptr;

// It ticks every few milliseconds, and is read much faster than steady_clock.
milliseconds CoarseNow() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return milliseconds(now.tv_sec * 1000 + now.tv_nsec / 1'000'000);
}

// What an earlier statement has freed must not raise the allowance.
size_t MemoryAtStart(const Budget& budget) {
  if (!budget.memory) return 0;
  const size_t held = ResidentMemory();
  if (held + kAllowance <= *budget.memory) return held;
  budget.release_memory();
  return ResidentMemory();
}

}  // namespace

Watch::Watch(const Budget& budget, const std::atomic<bool>& cancelled)
    : budget_(budget),
      cancelled_(cancelled),
      home_thread_(static_cast<const void*>(&current)),
      start_(CoarseNow()),
      memory_at_start_(MemoryAtStart(budget)),
      measured_(start_),
      reported_(start_) {}

Watch::Scope::Scope(Watch* watch) : outer_(std::exchange(current, watch)) {}

Watch::Scope::~Scope() { current = outer_; }

Watch* Watch::Current() { return current; }

bool Watch::HasRoomFor(size_t more_bytes) const {
  const size_t limit = std::max(*budget_.memory, memory_at_start_ + kAllowance);
  return more_bytes <= limit && ResidentMemory() <= limit - more_bytes;
}

void Watch::Poll(size_t more_bytes) {
  if (cancelled_.load(std::memory_order_relaxed)) throw Stopped{"cancelled", true};
  const Time now = CoarseNow();
  if (budget_.time && now - start_ > *budget_.time) {
    throw Stopped{fmt::format("this statement ran past the timeout of {} s",
                              std::chrono::duration<double>(*budget_.time).count())};
  }
  if (budget_.memory &&
      (more_bytes >= kLargeAllocation || now > measured_.load(std::memory_order_relaxed))) {
    if (!HasRoomFor(more_bytes)) {
      budget_.release_memory();
      if (!HasRoomFor(more_bytes)) {
        throw Stopped{fmt::format("this statement needs more than the memory limit of {}",
                                  FormatBytes(*budget_.memory))};
      }
    }
    measured_.store(now, std::memory_order_relaxed);
  }
  if (budget_.on_progress && home_thread_ == static_cast<const void*>(&current) &&
      now - reported_ >= kBetweenReports) {
    reported_ = now;
    budget_.on_progress({now - start_, ResidentMemory()});
  }
}

WatchedWork::WatchedWork(const Budget& budget, std::atomic<bool>& cancelled) {
  if (current != nullptr) return;
  cancelled = false;
  scope_.emplace(&watch_.emplace(budget, cancelled));
}

}  // namespace qe
