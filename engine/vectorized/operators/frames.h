// A window's rows in window order, and where each one's frame lies among them.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/operators/accumulator.h"

namespace qe::vectorized {

// A row's place is its position in this order.
struct WindowOrder {
  // The rows are at least one, and `sorted` by the two lists of keys.
  WindowOrder(Selection sorted, std::span<const Vector> partition, std::span<const Vector> order);

  // The part of `peer_starts` for one partition, with its end.
  std::span<const uint32_t> PeersOf(size_t partition) const {
    return {&peer_starts[partition_starts[partition]],
            &peer_starts[partition_starts[partition + 1]] + 1};
  }

  Selection rows;
  // Each of these has one more entry for its end.
  std::vector<uint32_t> peer_starts;       // The first place of each group of peers.
  std::vector<uint32_t> partition_starts;  // The first such group of each partition.
};

struct Frames {
  std::vector<Extent> extents;   // Of places. Neighbors with the same frame share one.
  std::vector<uint32_t> of_row;  // In input order.
};

// `key` has the values of the call's first order key. Only a RANGE offset reads it.
Frames FramesOf(const WindowCall& call, const WindowOrder& order, const Vector& key);

}  // namespace qe::vectorized
