// Puts the groups of several threads in order of first appearance, each once. No group moves: the
// state of a later one with the same key is added to the first, where it lies.
#pragma once

#include "engine/vectorized/operators/groups.h"

namespace qe::vectorized {

// Groups that one morsel was the first to bring to its thread.
struct Arrival {
  size_t morsel;
  size_t worker;
  size_t begin;
  size_t count;
};

class MergedGroups {
 public:
  // Consecutive groups of the result.
  struct Part {
    const Groups* groups;
    Selection own;  // From `begin` on.
    size_t begin;
    size_t first_number;
  };

  // `by_worker` is null for a thread without arrivals.
  MergedGroups(const GroupLayout& layout, std::span<Groups* const> by_worker,
               std::vector<Arrival> arrivals, const Threads& threads);

  const std::vector<Part>& parts() const { return parts_; }
  size_t size() const {
    return parts_.empty() ? 0 : parts_.back().first_number + parts_.back().own.count;
  }
  // By worker and by its group, the group's number in the result.
  std::vector<std::vector<uint32_t>> Numbers() const;

 private:
  std::vector<FlatColumn> AllKeys(const GroupLayout& layout) const;
  void SelectFirsts();
  void MergeLaterOnes() const;
  // Of a group's position among all that arrived.
  size_t ArrivalAt(size_t position) const;

  std::span<Groups* const> by_worker_;
  std::vector<Arrival> arrivals_;
  Threads threads_;
  std::vector<size_t> positions_ = {0};  // Of each arrival's first group, and of the end.
  Buffer firsts_;  // By position, that of the first with the same key. Empty if no key repeats.
  Buffer selected_;
  std::vector<Part> parts_;  // One for each arrival.
};

}  // namespace qe::vectorized
