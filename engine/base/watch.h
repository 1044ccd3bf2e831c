// Ends a statement that was cancelled or has run out of time, and reports its progress. Nothing is
// interrupted: each loop that can run long calls Checkpoint, which throws.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "engine/base/budget.h"

namespace qe {

class Accountant;

// One statement's work, on however many threads.
class Watch {
 public:
  // Without an `accountant`, memory is not counted.
  Watch(const Budget& budget, const std::atomic<bool>& cancelled, Accountant* accountant);

  // While it lives, this thread's checkpoints and allocations answer to `watch`, which may be null.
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

  Accountant* accountant() const { return accountant_; }
  const std::atomic<bool>& cancelled() const { return cancelled_; }
  // Throws Stopped.
  void Poll();

 private:
  using Time = std::chrono::milliseconds;

  friend void ExpectReading(uint64_t amount);
  friend void NoteReading(uint64_t amount);

  void Report(Time now);

  const Budget& budget_;
  const std::atomic<bool>& cancelled_;
  Accountant* const accountant_;
  const void* const home_thread_;
  const Time start_;
  Time reported_;
  std::atomic<uint64_t> to_read_ = 0;
  std::atomic<uint64_t> read_ = 0;
};

// Watches this thread's work for as long as it lives, unless an outer WatchedWork does already. It
// begins by clearing `cancelled`.
class WatchedWork {
 public:
  WatchedWork(const Budget& budget, std::atomic<bool>& cancelled, Accountant* accountant);
  ~WatchedWork();
  WatchedWork(const WatchedWork&) = delete;
  WatchedWork& operator=(const WatchedWork&) = delete;

 private:
  std::optional<Watch> watch_;
  std::optional<Watch::Scope> scope_;
};

// Throws Stopped if the statement must end. It costs a few nanoseconds, so the oracle can afford a
// call for each row.
inline void Checkpoint() {
  if (Watch* watch = Watch::Current()) watch->Poll();
}

// These two feed Progress::share_read. The first starts a count anew, in rows, bytes or any other
// unit, and the second adds to it.
void ExpectReading(uint64_t amount);
void NoteReading(uint64_t amount);

}  // namespace qe
