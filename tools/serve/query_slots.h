// Lets only so many requests work at once. Each gets a session of its own, for its threads.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/session/session.h"

namespace qe::tools::serve {

class QuerySlots {
 public:
  // The slot is free again once this is destroyed.
  using Lease = std::unique_ptr<Session, std::function<void(Session*)>>;

  QuerySlots(size_t count, size_t threads);

  // Requests get their turn in the order of their arrival. Returns null after the deadline.
  Lease Take(std::chrono::steady_clock::time_point deadline);

 private:
  void WakeFirst();

  std::list<Session> sessions_;
  std::mutex mutex_;
  std::vector<Session*> free_;  // The last one was used last, so its threads are the warmest.
  std::list<std::condition_variable> waiting_;
};

}  // namespace qe::tools::serve
