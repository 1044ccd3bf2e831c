#include "engine/base/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "engine/base/accountant.h"

namespace qe {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kBetweenReports(100);

thread_local Watch* current = nullptr;

// It ticks every few milliseconds, and is read much faster than steady_clock.
milliseconds CoarseNow() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return milliseconds(now.tv_sec * 1000 + now.tv_nsec / 1'000'000);
}

}  // namespace

Watch::Watch(const Budget& budget, const std::atomic<bool>& cancelled, Accountant* accountant)
    : budget_(budget),
      cancelled_(cancelled),
      accountant_(accountant),
      home_thread_(static_cast<const void*>(&current)),
      start_(CoarseNow()),
      reported_(start_) {}

Watch::Scope::Scope(Watch* watch) : outer_(std::exchange(current, watch)) {}

Watch::Scope::~Scope() { current = outer_; }

Watch* Watch::Current() { return current; }

void Watch::Poll() {
  if (cancelled_.load(std::memory_order_relaxed)) throw Stopped{"cancelled", true};
  if (!budget_.time && !budget_.on_progress) return;
  const Time now = CoarseNow();
  if (budget_.time && now - start_ > *budget_.time) {
    throw Stopped{fmt::format("this statement ran past the timeout of {} s",
                              std::chrono::duration<double>(*budget_.time).count())};
  }
  if (budget_.on_progress && home_thread_ == static_cast<const void*>(&current) &&
      now - reported_ >= kBetweenReports)
    Report(now);
}

void Watch::Report(Time now) {
  reported_ = now;
  Progress progress{.elapsed = now - start_};
  if (accountant_ != nullptr) {
    progress.memory = accountant_->held();
    progress.spilled = accountant_->disk().size();
  }
  if (const uint64_t total = to_read_; total > 0)
    progress.share_read = std::min(1.0, static_cast<double>(read_) / static_cast<double>(total));
  budget_.on_progress(progress);
}

WatchedWork::WatchedWork(const Budget& budget, std::atomic<bool>& cancelled,
                         Accountant* accountant) {
  if (current != nullptr) return;
  cancelled = false;
  if (accountant != nullptr) accountant->BeginStatement();
  scope_.emplace(&watch_.emplace(budget, cancelled, accountant));
}

WatchedWork::~WatchedWork() {
  if (watch_ && watch_->accountant() != nullptr) watch_->accountant()->EndStatement();
}

void ExpectReading(uint64_t amount) {
  if (current == nullptr) return;
  current->to_read_ = amount;
  current->read_ = 0;
}

void NoteReading(uint64_t amount) {
  if (current != nullptr) current->read_ += amount;
}

}  // namespace qe
