#include "tools/serve/query_slots.h"

#include <future>

#include "absl/cleanup/cleanup.h"
#include "httplib.h"

namespace qe::tools::serve {

struct QuerySlots::Slot {
  explicit Slot(size_t threads)
      : session({.threads = threads, .reads_files = false, .language = Language::kPromql}) {}

  Session session;
  httplib::ThreadPool thread{1};
};

QuerySlots::QuerySlots(size_t count, size_t threads) {
  while (free_.size() < count)
    free_.push_back(slots_.emplace_back(std::make_unique<Slot>(threads)).get());
}

QuerySlots::~QuerySlots() {
  for (const std::unique_ptr<Slot>& slot : slots_) slot->thread.shutdown();
}

std::optional<Reply> QuerySlots::Run(Deadline deadline, absl::FunctionRef<Reply(Session&)> work) {
  Slot* const slot = Take(deadline);
  if (slot == nullptr) return std::nullopt;
  const absl::Cleanup give_back = [&] {
    const std::lock_guard lock(mutex_);
    free_.push_back(slot);
    WakeFirst();
  };
  const auto task =
      std::make_shared<std::packaged_task<Reply()>>([&] { return work(slot->session); });
  std::future<Reply> reply = task->get_future();
  slot->thread.enqueue([task] { (*task)(); });
  return reply.get();
}

QuerySlots::Slot* QuerySlots::Take(Deadline deadline) {
  std::unique_lock lock(mutex_);
  const auto place = waiting_.emplace(waiting_.end());
  const bool has_turn = place->wait_until(
      lock, deadline, [&] { return place == waiting_.begin() && !free_.empty(); });
  waiting_.erase(place);
  Slot* slot = nullptr;
  if (has_turn) {
    slot = free_.back();
    free_.pop_back();
  }
  WakeFirst();
  return slot;
}

void QuerySlots::WakeFirst() {
  if (!waiting_.empty() && !free_.empty()) waiting_.front().notify_one();
}

}  // namespace qe::tools::serve
