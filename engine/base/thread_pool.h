// Runs numbered tasks on all cores, with an outcome that does not depend on timing.
#pragma once

#include <cstddef>
#include <memory>

#include "absl/functional/function_ref.h"

namespace qe {

class ThreadPool {
 public:
  // 0 asks for one thread per core. The caller counts as one; the others start on first need.
  explicit ThreadPool(size_t threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  size_t size() const;

  // Calls task(index, worker) for each index below `count`, where worker < size() names the
  // thread. Indexes are handed out in rising order. If tasks throw, every task before the
  // earliest of them has finished, and that task's exception is the one rethrown.
  void ForEach(size_t count, absl::FunctionRef<void(size_t index, size_t worker)> task);

 private:
  class Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace qe
