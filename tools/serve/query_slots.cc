#include "tools/serve/query_slots.h"

namespace qe::tools::serve {

QuerySlots::QuerySlots(size_t count, size_t threads) {
  const SessionOptions options{
      .threads = threads, .reads_files = false, .language = Language::kPromql};
  while (free_.size() < count) free_.push_back(&sessions_.emplace_back(options));
}

QuerySlots::Lease QuerySlots::Take(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  const auto place = waiting_.emplace(waiting_.end());
  const bool has_turn = place->wait_until(
      lock, deadline, [&] { return place == waiting_.begin() && !free_.empty(); });
  waiting_.erase(place);
  Session* session = nullptr;
  if (has_turn) {
    session = free_.back();
    free_.pop_back();
  }
  WakeFirst();
  return {session, [this](Session* used) {
            const std::lock_guard returning(mutex_);
            free_.push_back(used);
            WakeFirst();
          }};
}

void QuerySlots::WakeFirst() {
  if (!waiting_.empty() && !free_.empty()) waiting_.front().notify_one();
}

}  // namespace qe::tools::serve
