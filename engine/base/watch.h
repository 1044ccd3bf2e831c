// Ends a statement that was cancelled, or has run out of time or memory. Nothing is interrupted:
// each loop that can run long calls Checkpoint, which throws.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "engine/base/memory.h"

namespace qe {

// What Checkpoint throws. It is not an Error, so code that defers or masks a row's error lets it
// through.
struct Stopped {
  std::string reason;
  bool cancelled = false;
};

struct Progress {
  std::chrono::milliseconds elapsed;
  size_t memory;  // Bytes that the process holds.
};

struct Budget {
  std::optional<std::chrono::milliseconds> time;
  // A limit on the whole process's resident memory, which is what the system would kill it for.
  std::optional<size_t> memory = InstalledMemory() / 5 * 4;
  // Makes the allocator give its free pages back. It is tried before a statement is stopped.
  void (*release_memory)() = TrimHeap;
  // Called ten times a second, on the thread that began the statement.
  std::function<void(const Progress&)> on_progress;
};

// One statement's work, on however many threads.
class Watch {
 public:
  Watch(const Budget& budget, const std::atomic<bool>& cancelled);

  // While it lives, this thread's checkpoints answer to `watch`, which may be null.
  class Scope {
   public:
    explicit Scope(Watch* watch);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Watch* outer_;
  };
  static Watch* Current();

  // Throws Stopped. `more_bytes` are about to be allocated.
  void Poll(size_t more_bytes);

 private:
  using Time = std::chrono::milliseconds;

  bool HasRoomFor(size_t more_bytes) const;

  const Budget& budget_;
  const std::atomic<bool>& cancelled_;
  const void* const home_thread_;
  const Time start_;
  const size_t memory_at_start_;
  std::atomic<Time> measured_;
  Time reported_;
};

// Watches this thread's work for as long as it lives, unless an outer WatchedWork does already. It
// begins by clearing `cancelled`.
class WatchedWork {
 public:
  WatchedWork(const Budget& budget, std::atomic<bool>& cancelled);

 private:
  std::optional<Watch> watch_;
  std::optional<Watch::Scope> scope_;
};

// Throws Stopped if the statement must end. It costs a few nanoseconds, so the oracle can afford a
// call for each row.
inline void Checkpoint(size_t more_bytes = 0) {
  if (Watch* watch = Watch::Current()) watch->Poll(more_bytes);
}

}  // namespace qe
