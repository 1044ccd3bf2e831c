#include "engine/vectorized/aggregate/grouping.h"

#include <algorithm>
#include <numeric>

#include "engine/base/limits.h"

namespace qe::vectorized {

Grouping::Grouping(GroupLayout layout, Execution& execution)
    : layout_(std::move(layout)), threads_(execution.threads()), partials_(threads_.size()) {}

void Grouping::Add(const Task& task, absl::FunctionRef<void(Groups&)> add) {
  Partial& partial = partials_[task.worker].value;
  Groups& groups = partial.groups ? *partial.groups : partial.groups.emplace(layout_);
  const size_t known = groups.size();
  add(groups);
  if (groups.size() > known) {
    if (partial.arrivals.empty() || partial.arrivals.back().morsel != task.morsel)
      partial.arrivals.push_back({task.morsel, task.worker, known, 0});
    partial.arrivals.back().count += groups.size() - known;
  }
  if (IsTooLarge(groups)) Spill(partial, task.arena);
}

bool Grouping::IsTooLarge(const Groups& groups) const {
  // A table's arrays double as it grows, and the old ones are still there while they do.
  constexpr size_t kAvailablePerByte = 3;
  constexpr size_t kLeastBytes = size_t{512} << 10;
  // Once it is clear that the groups do not fit, a table that stays in the cache is faster.
  constexpr size_t kCachedBytes = size_t{4} << 20;
  if (threads_.settings.spills && groups.size() >= threads_.settings.morsel_size) return true;
  const size_t bytes = groups.held_bytes();
  if (bytes <= kLeastBytes || groups.size() <= 1) return false;
  return (has_spilled_ && bytes > kCachedBytes) || groups.size() > kMaxHeldRows / 2 ||
         bytes * threads_.size() * kAvailablePerByte > AvailableMemory();
}

Partitioner& Grouping::PartitionerFor(const Groups& groups, Arena& arena) {
  const std::lock_guard lock(mutex_);
  if (partitioner_) return *partitioner_;
  const std::span<const Vector> saved = groups.Save(0, 0, arena);
  std::vector<Representation> arrays(saved.size());
  std::ranges::transform(saved, arrays.begin(), &Vector::representation);
  const Room room(threads_);
  has_spilled_ = true;
  return partitioner_.emplace(std::move(arrays), room.most_partitions(), room, threads_.size());
}

void Grouping::Spill(Partial& partial, Arena& arena) {
  if (!partial.groups) return;
  partial.groups->StopFinding();
  Partitioner& partitioner = PartitionerFor(*partial.groups, arena);
  const KeyPacker packer(layout_.shapes);
  for (const Arrival& arrival : partial.arrivals) {
    for (size_t done = 0; done < arrival.count; done += threads_.settings.vector_size) {
      Checkpoint();
      const Arena::Scope scope(arena);
      const size_t count = std::min(threads_.settings.vector_size, arrival.count - done);
      const std::span<const Vector> saved =
          partial.groups->Save(arrival.begin + done, count, arena);
      const uint32_t* hashes = HashesOf(packer, saved.first(layout_.shapes.size()), count, arena);
      partitioner.Add({arrival.morsel, arrival.worker, arena}, saved, hashes, count);
    }
  }
  partial.groups.reset();
  partial.arrivals.clear();
}

void Grouping::Combine() {
  std::vector<Arrival> arrivals;
  size_t groups = 0;
  for (auto& [partial] : partials_) {
    if (partial.groups) partial.groups->StopFinding();
    groups += partial.groups ? partial.groups->size() : 0;
    by_worker_.push_back(partial.groups ? &*partial.groups : nullptr);
    arrivals.insert(arrivals.end(), partial.arrivals.begin(), partial.arrivals.end());
  }
  const size_t needed =
      groups * (MergedGroups::kBytesPerGroup + 2 * sizeof(StringRef) * layout_.shapes.size());
  if (has_spilled_ || groups > kMaxHeldRows || !Room(threads_).Fits(needed)) {
    threads_.ForEach(partials_.size(),
                     [&](size_t worker, Arena& arena) { Spill(partials_[worker].value, arena); });
    return;
  }
  if (groups == 0 && layout_.shapes.empty()) {
    // Without keys there is a group even for no rows.
    Arena arena;
    by_worker_[0] = &partials_[0].value.groups.emplace(layout_);
    by_worker_[0]->Find({}, 1, arena);
    arrivals.push_back({0, 0, 0, 1});
  }
  merged_.emplace(layout_, by_worker_, std::move(arrivals), threads_);
}

void Grouping::Visit(Pipeline& pipeline, VisitSlice visit) {
  if (has_spilled_) {
    std::vector<std::vector<Partition>> inputs;
    inputs.push_back(std::move(*partitioner_).Finish());
    return ForEachShare(std::move(inputs), 2 * KeyTable::kGrowingBytesPerKey, pipeline,
                        [&](const ShareTask& task, const Share& share) {
                          VisitPartition(task.task, share[0], pipeline, visit);
                        });
  }
  const std::vector<MergedGroups::Part>& parts = merged_->parts();
  std::vector<size_t> sizes(parts.size());
  for (size_t i = 0; i < parts.size(); ++i) sizes[i] = parts[i].own.count;
  pipeline.Run(sizes, [&](const Task& task, size_t index, size_t begin, size_t count) {
    const MergedGroups::Part& part = parts[index];
    auto* ids = task.arena.Allocate<uint32_t>(count);
    for (size_t i = 0; i < count; ++i) ids[i] = part.begin + part.own[begin + i];
    return visit(task, {*part.groups, {ids, count}, nullptr});
  });
}

void Grouping::VisitPartition(const Task& task, const Partition& partition, Pipeline& pipeline,
                              VisitSlice visit) const {
  Arena& arena = task.arena;
  Groups groups(layout_);
  FlatColumn positions(Representation::kInt64);
  partition.Read(threads_.settings.vector_size, arena, [&](const ArrayRows& rows) {
    const std::span<const Vector> saved = rows.GetAll(arena);
    const uint32_t* ids = groups.AddSaved(saved, rows.size(), arena);
    const Selection firsts = KeyTable::FirstRowsOfNew(ids, rows.size(), positions.size(), arena);
    positions.Append(Gathered(saved.back().as<int64_t>(), firsts, arena), nullptr, firsts.count);
    return true;
  });
  groups.StopFinding();
  pipeline.InBatches(task, 0, groups.size(), [&](size_t begin, size_t count) {
    auto* ids = arena.Allocate<uint32_t>(count);
    std::iota(ids, ids + count, begin);
    return visit(task, {groups, {ids, count}, positions.values<int64_t>() + begin});
  });
}

}  // namespace qe::vectorized
