// Cuts a window's sorted rows into pieces, each of which one thread can compute by itself.
//
// A piece is some whole partitions, or one part of a long partition. A part needs to know a little
// of the rest: a ranking the counts of rows and peers before it, a bounded frame a few neighbors,
// and an unbounded frame the running state of all that lies on that side. For
// `SUM(x) OVER (ORDER BY t ROWS BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING)`:
//
//   x        1 2 3 | 4 5 6 | 7 8
//   part 2   the state 1 + 2 + 3, its own rows 4 5 6, and the neighbor 7
//
// With any other frame, and with DISTINCT or an order of the call's own, a partition stays whole.
#pragma once

#include <vector>

#include "engine/vectorized/window/window_order.h"

namespace qe::vectorized {

// Where a call lets a partition be cut, and what a part then needs.
struct Cutting {
  enum class Where : uint8_t { kNowhere, kBetweenPeers, kAnywhere };

  Cutting(const WindowCall& call, const Operator& window, size_t most_neighbors);

  Where where = Where::kNowhere;
  size_t neighbors_before = 0;
  size_t neighbors_after = 0;
  bool needs_state_before = false;
  bool needs_state_after = false;
};

struct Piece {
  size_t begin;
  size_t end;
  // What its partition has before it. Both are 0 if it starts one.
  size_t rows_before;
  size_t peer_groups_before;
  bool is_continued;  // The next piece goes on with its partition.
};

CountedVector<Piece> CutIntoPieces(const SortedWindow& window, Cutting::Where where,
                                   const Threads& threads);

}  // namespace qe::vectorized
