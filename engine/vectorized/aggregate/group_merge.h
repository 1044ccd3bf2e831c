// Merges the groups that several threads found, into the order that one thread would have given.
//
// In a GROUP BY, each worker thread aggregates its morsels into a Groups of its own, so a key may
// have a group in several workers. An arrival is the run of groups that one morsel added to its
// worker. Laying the arrivals end to end in morsel order gives every group a position, and the
// result keeps the first position of each key:
//
//   morsel   worker   keys of its rows   arrival   positions   part of the result
//     0        0      a b a              a b       0 1         a b
//     1        1      b c                b c       2 3         c
//     2        0      c a d              c d       4 5         d
//
// No group moves. The aggregate state of a later duplicate is added to the first group where that
// lies: here worker 1's b to worker 0's, and worker 0's c to worker 1's. So MergedGroups changes
// the workers' Groups and then points into them. They must outlive it, as must `by_worker`.
#pragma once

#include "engine/vectorized/aggregate/groups.h"

namespace qe::vectorized {

// The groups [begin, begin + count) of a worker, which one morsel added to it.
struct Arrival {
  size_t morsel;
  size_t worker;
  size_t begin;
  size_t count;
};

class MergedGroups {
 public:
  // About how much memory the merge takes for each group, beside a copy of its keys.
  static constexpr size_t kBytesPerGroup = 64;

  // The groups of one arrival that are the first with their key. They are consecutive in the
  // result.
  struct Part {
    const Groups* groups;
    Selection own;  // Counted from `begin`.
    size_t begin;
  };

  // An entry of `by_worker` is null if that worker has no arrivals.
  MergedGroups(const GroupLayout& layout, std::span<Groups* const> by_worker,
               std::vector<Arrival> arrivals, const Threads& threads);

  const std::vector<Part>& parts() const { return parts_; }

 private:
  std::vector<FlatColumn> AllKeys(const GroupLayout& layout) const;
  void SelectFirsts();
  void MergeLaterOnes() const;
  // Lists the moves of an arrival's later duplicates by the share of their target, and returns
  // where those of each share end.
  std::vector<uint32_t> ListMoves(size_t index, size_t shares, StateMove* moves,
                                  Arena& arena) const;
  // The index of the arrival that holds a position.
  size_t ArrivalAt(size_t position) const;

  std::span<Groups* const> by_worker_;
  std::vector<Arrival> arrivals_;
  Threads threads_;
  std::vector<size_t> positions_ = {0};  // Where each arrival starts, and then where the last ends.
  Buffer firsts_;  // For each position, the first one with the same key. Empty if no key repeats.
  Buffer selected_;
  std::vector<Part> parts_;  // One for each arrival.
};

}  // namespace qe::vectorized
