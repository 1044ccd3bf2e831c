// A window's rows in window order, cut into pieces that threads can take by themselves.
#pragma once

#include <span>
#include <vector>

#include "engine/plan/model/operator.h"
#include "engine/vectorized/threads.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// Some whole partitions. A row's place is its position in `rows`.
struct WindowOrder {
  // The part of `peer_starts` for one partition, with its end.
  std::span<const uint32_t> PeersOf(size_t partition) const {
    return {&peer_starts[partition_starts[partition]],
            &peer_starts[partition_starts[partition + 1]] + 1};
  }

  Selection rows;
  // Each of these has one more entry for its end.
  std::span<const uint32_t> peer_starts;       // The first place of each group of peers.
  std::span<const uint32_t> partition_starts;  // The first such group of each partition.
};

class SortedWindow {
 public:
  // There must be at least one row. `keys` are the partition keys, then the order keys, and then
  // any that sort peers.
  SortedWindow(std::span<const SortKey> keys, std::span<const Vector> vectors,
               size_t partition_keys, size_t order_keys, size_t rows, const Threads& threads);

  size_t pieces() const { return cuts_.size() - 1; }
  WindowOrder Piece(size_t index, Arena& arena) const;

 private:
  Arena arena_;
  Selection sorted_;
  // A byte for each place and for the end, 1 where a new one starts.
  uint8_t* new_partition_;
  uint8_t* new_peers_;
  std::vector<size_t> cuts_ = {0};
};

}  // namespace qe::vectorized
