// A window's rows in window order, which may be in memory or in pages. A row's place is its number
// in that order.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/storage/page.h"
#include "engine/vectorized/held/merge.h"
#include "engine/vectorized/threads.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// How a call sorts its rows.
struct WindowSorting {
  // The partition keys, then the order keys, and then any that sort peers.
  ArrayOrder order;
  size_t partition_keys;
  size_t order_keys;

  bool operator==(const WindowSorting&) const = default;
};

// What starts at a place. The start of a partition is that of a group of peers too.
enum Start : uint8_t { kNoStart, kPeersStart, kPartitionStart };

// The rows at some consecutive places.
struct WindowSlice {
  std::shared_ptr<const ColumnarBatch> data;
  Selection rows;  // Of `data`.
  const Start* starts;
};

// A slice's partitions and peers, as if it were all the window. Places count from its first row.
struct WindowOrder {
  WindowOrder(const WindowSlice& slice, Arena& arena);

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

// It has at least one row. Threads may use it at once.
class SortedWindow {
 public:
  virtual ~SortedWindow() = default;

  virtual size_t size() const = 0;
  // How many rows a slice should have.
  virtual size_t slice_rows() const = 0;
  virtual WindowSlice Slice(size_t begin, size_t end, Arena& arena) const = 0;
};

// Only row numbers are sorted, and every slice has all of `rows` as its data.
std::unique_ptr<SortedWindow> SortWindowInMemory(std::shared_ptr<const ColumnarBatch> rows,
                                                 const WindowSorting& sorting,
                                                 const Threads& threads);

// `sorted` is in window order already. Both it and `sorting` must outlive the result.
std::unique_ptr<SortedWindow> WindowOfPages(const Pages& sorted, const WindowSorting& sorting,
                                            const Threads& threads);

}  // namespace qe::vectorized
