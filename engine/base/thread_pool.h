// Runs numbered tasks on all cores, with an outcome that does not depend on timing.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"

namespace qe {

// The cores that this thread may run on, or as many as its CPU quota keeps busy.
size_t UsableCores();

class ThreadPool {
 public:
  enum class Dealing : uint8_t {
    kOnDemand,
    // Task i goes to thread i % size(). For tests: on demand, the caller would finish a few small
    // tasks before any other thread had woken.
    kInTurn,
    // The same, but the caller plays every thread's part, and in each round the last goes first.
    // It is one order that threads could take, the same on every run, and needs no thread to wake.
    kSimulated,
    // The caller plays every thread's part here too, and times each task. It gives each to the
    // thread that would have been free first. This shows what more cores would gain.
    kTimed,
  };

  // What a pool of kTimed has seen.
  struct Timing {
    std::chrono::duration<double> in_shared_jobs{};  // Those with more than one task.
    std::chrono::duration<double> saved{};           // By running their tasks side by side.
  };

  // 0 asks for one thread per core. The caller counts as one; the others start on first need,
  // and again in the child of a fork.
  explicit ThreadPool(size_t threads, Dealing dealing = Dealing::kOnDemand);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  size_t size() const;
  const Timing& timing() const { return timing_; }

  // Calls task(index, worker) for each index below `count`, where worker < size() names the
  // thread. Each thread gets its indexes in rising order. If tasks throw, every task before the
  // earliest of them has finished, and that task's exception is the one rethrown.
  void ForEach(size_t count, absl::FunctionRef<void(size_t index, size_t worker)> task);

 private:
  class Workers;

  bool AbandonIfForked();
  std::unique_ptr<Workers> workers_;
  Dealing dealing_;
  Timing timing_;
};

}  // namespace qe
