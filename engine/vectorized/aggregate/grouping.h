// Rows grouped by their keys, on all threads and in bounded memory. The groups come out in the
// order of their first rows.
//
// Each thread adds its morsels to Groups of its own. If those all fit, group_merge.h merges them
// where they lie. Otherwise a thread whose Groups have grown too large saves them to partitions, a
// row for each group, and starts afresh. Saved states add up just as running ones do, so in the end
// each partition is grouped once more. A key that is frequent, or whose rows lie together, is saved
// only a few times however many rows it has.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "engine/vectorized/aggregate/group_merge.h"
#include "engine/vectorized/held/partitions.h"

namespace qe::vectorized {

class Grouping {
 public:
  // Some groups whose states are final.
  struct Slice {
    const Groups& groups;
    Selection ids;
    const int64_t* positions;  // Of their first rows. Null unless it has spilled.
  };
  using VisitSlice = absl::FunctionRef<bool(const Task& task, const Slice& slice)>;

  Grouping(GroupLayout layout, Execution& execution);
  Grouping(const Grouping&) = delete;
  Grouping& operator=(const Grouping&) = delete;

  const GroupLayout& layout() const { return layout_; }
  // Calls `add` with the Groups of the task's thread. Tasks must be those of one pipeline.
  void Add(const Task& task, absl::FunctionRef<void(Groups& groups)> add);
  // Call it once, after the last Add.
  void Combine();

  bool has_spilled() const { return has_spilled_; }
  // Unless it has spilled, the slices come in order, and it may be called again. If it has, they
  // come partition by partition, and only once.
  void Visit(Pipeline& pipeline, VisitSlice visit);

 private:
  struct Partial {
    std::optional<Groups> groups;
    std::vector<Arrival> arrivals;
  };

  bool IsTooLarge(const Groups& groups) const;
  void Spill(Partial& partial, Arena& arena);
  Partitioner& PartitionerFor(const Groups& groups, Arena& arena);
  void VisitPartition(const Task& task, const Partition& partition, Pipeline& pipeline,
                      VisitSlice visit) const;

  GroupLayout layout_;
  Threads threads_;
  std::vector<PerWorker<Partial>> partials_;
  std::vector<Groups*> by_worker_;
  std::optional<MergedGroups> merged_;
  std::atomic<bool> has_spilled_ = false;
  std::mutex mutex_;  // For making the partitioner.
  std::optional<Partitioner> partitioner_;
};

}  // namespace qe::vectorized
