// Lets only so many requests work at once.
//
// Each slot has a session, and a thread that does the work. The allocator keeps freed memory for
// the thread that used it, so on the connections' threads the server would grow with its clients.
#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/session/session.h"
#include "tools/serve/reply.h"

namespace qe::tools::serve {

class QuerySlots {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  QuerySlots(size_t count, size_t threads);
  ~QuerySlots();
  QuerySlots(const QuerySlots&) = delete;
  QuerySlots& operator=(const QuerySlots&) = delete;

  // Returns or throws what `work` does. Requests get their turn in the order of their arrival, and
  // one that has had none by the deadline gets nothing.
  std::optional<Reply> Run(Deadline deadline, absl::FunctionRef<Reply(Session&)> work);

 private:
  struct Slot;

  Slot* Take(Deadline deadline);
  void WakeFirst();

  std::vector<std::unique_ptr<Slot>> slots_;
  std::mutex mutex_;
  std::vector<Slot*> free_;  // The last one was used last, so its memory is the warmest.
  std::list<std::condition_variable> waiting_;
};

}  // namespace qe::tools::serve
