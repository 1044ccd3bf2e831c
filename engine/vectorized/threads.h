// Parallel loops over rows that an operator holds, for the work between two pipelines.
#pragma once

#include "engine/base/arena.h"
#include "engine/base/thread_pool.h"
#include "engine/vectorized/settings.h"

namespace qe::vectorized {

struct Threads {
  ThreadPool* pool = nullptr;  // Null for the calling thread alone, as inside a task.
  VectorSettings settings;

  size_t size() const { return pool == nullptr ? 1 : pool->size(); }
  Threads Alone() const { return {nullptr, settings}; }
  // The configured morsel size, or less if that would leave some threads without work.
  size_t MorselSizeFor(size_t rows) const;

  // The earliest task's error is the one thrown.
  void ForEach(size_t count, absl::FunctionRef<void(size_t index, Arena& scratch)> task) const;
  // Cuts `rows` into morsels, and those into vectors.
  void ForEachVector(
      size_t rows, absl::FunctionRef<void(size_t begin, size_t count, Arena& scratch)> visit) const;
};

// A value for each thread, on a cache line of its own.
template <typename T>
struct alignas(64) PerWorker {
  T value;
};

}  // namespace qe::vectorized
