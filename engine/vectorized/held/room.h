// How much memory one operator may use, and the sizes that follow from that.
//
// An operator gets a share of what is available when it asks. What it leaves is there for the
// operators above it, which run while it still holds its tables. So each of several nested joins
// has some room, and no operator needs to know of another. No result depends on any of this.
#pragma once

#include "engine/vectorized/threads.h"

namespace qe::vectorized {

class Room {
 public:
  explicit Room(const Threads& threads);

  const VectorSettings& settings() const { return settings_; }
  size_t bytes() const { return bytes_; }
  size_t per_thread() const { return bytes_ / threads_; }
  // Whether an operator that needs so much can do without spilling.
  bool Fits(size_t needed) const;

  // The most partitions that all threads can write at once.
  size_t most_partitions() const;
  // The sizes of pages: of rows that are just kept, of a partition, and of a run that is merged.
  size_t PageBytes() const;
  size_t PartitionPageBytes() const;
  size_t RunPageBytes(size_t arrays) const;

 private:
  VectorSettings settings_;
  size_t threads_;
  size_t bytes_;
};

}  // namespace qe::vectorized
