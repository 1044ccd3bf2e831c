#include "engine/vectorized/held/partitions.h"

#include <algorithm>
#include <numeric>

#include "engine/base/hash.h"

namespace qe::vectorized {
namespace {

// A position is a morsel's number, and below that a count of the morsel's rows.
constexpr int kRowBits = 36;
constexpr size_t kMostMorsels = size_t{1} << (63 - kRowBits);

// Where reading has got to in one lane.
class LaneCursor {
 public:
  explicit LaneCursor(const Pages& lane) : lane_(&lane), page_(lane.list()[0]->Read()) {}

  bool is_done() const { return page_ == nullptr; }
  int64_t position() const { return positions()[row_]; }

  // The next rows of the page, up to but not including position `end`.
  ArrayRows Peek(int64_t end, size_t most_rows) const {
    const std::span next(positions() + row_, std::min(most_rows, page_->rows - row_));
    const size_t count = std::ranges::lower_bound(next, end) - next.begin();
    return {*page_, row_, {nullptr, count}};
  }

  void Skip(size_t rows) {
    row_ += rows;
    if (row_ < page_->rows) return;
    row_ = 0;
    page_.reset();
    if (++number_ < lane_->list().size()) page_ = lane_->list()[number_]->Read();
  }

 private:
  const int64_t* positions() const { return page_->columns.back().values<int64_t>(); }

  const Pages* lane_;
  std::shared_ptr<const ColumnarBatch> page_;
  size_t number_ = 0;
  size_t row_ = 0;
};

class ShareDivider {
 public:
  ShareDivider(const ShareTask& task, const Room& room, size_t bytes_per_row,
               absl::FunctionRef<void(const ShareTask&, const Share&)> work)
      : task_(task), room_(room), bytes_per_row_(bytes_per_row), work_(work) {}

  void Run(Share share, int depth) const {
    const size_t needed = share[0].bytes() + share[0].rows() * bytes_per_row_;
    const bool divides = needed > task_.room && share[0].is_divisible();
    if (!room_.settings().Notes(FastPath::kPartitionDivided, divides)) return work_(task_, share);
    // One that is still too large has a frequent key, and the others should leave it in few steps.
    const size_t wanted = depth == 1 ? 2 * needed / task_.room + 1 : SIZE_MAX;
    const size_t count = std::min(wanted, room_.most_partitions());
    std::vector<std::vector<Partition>> inputs;
    for (Partition& partition : share)
      inputs.push_back(
          Partitioner::Divide(std::exchange(partition, {}), count, depth, room_, task_.task.arena));
    for (Share& smaller : SharesOf(std::move(inputs))) Run(std::move(smaller), depth + 1);
  }

  // Leaves out those that have no rows.
  static std::vector<Share> SharesOf(std::vector<std::vector<Partition>> inputs) {
    std::vector<Share> shares(inputs[0].size());
    for (std::vector<Partition>& input : inputs) {
      for (size_t i = 0; i < shares.size(); ++i) shares[i].push_back(std::move(input[i]));
    }
    std::erase_if(shares, [](const Share& share) {
      return std::ranges::all_of(share, [](const Partition& one) { return one.rows() == 0; });
    });
    return shares;
  }

 private:
  const ShareTask& task_;
  const Room& room_;
  size_t bytes_per_row_;
  absl::FunctionRef<void(const ShareTask&, const Share&)> work_;
};

}  // namespace

int64_t LastPositionIn(size_t morsel) {
  return morsel >= kMostMorsels - 1 ? INT64_MAX
                                    : static_cast<int64_t>((morsel + 1) << kRowBits) - 1;
}

size_t Partition::rows() const {
  return std::transform_reduce(lanes_.begin(), lanes_.end(), size_t{0}, std::plus(),
                               std::mem_fn(&Pages::rows));
}

size_t Partition::bytes() const {
  return std::transform_reduce(lanes_.begin(), lanes_.end(), size_t{0}, std::plus(),
                               std::mem_fn(&Pages::bytes));
}

// A morsel's rows are all in one lane, so the lanes take turns in long stretches.
void Partition::Read(size_t most_rows, Arena& arena,
                     absl::FunctionRef<bool(const ArrayRows&)> visit) const {
  std::vector<LaneCursor> cursors(lanes_.begin(), lanes_.end());
  while (!cursors.empty()) {
    Checkpoint();
    const auto earliest = std::ranges::min_element(cursors, {}, &LaneCursor::position);
    int64_t end = INT64_MAX;
    for (const LaneCursor& other : cursors) {
      if (&other != &*earliest) end = std::min(end, other.position());
    }
    const ArrayRows rows = earliest->Peek(end, most_rows);
    if (const Arena::Scope scope(arena); !visit(rows)) return;
    earliest->Skip(rows.size());
    if (earliest->is_done()) cursors.erase(earliest);
  }
}

void Partition::Absorb(Partition other) {
  std::ranges::move(other.lanes_, std::back_inserter(lanes_));
  least_hash_ = greatest_hash_;
}

Partitioner::Partitioner(std::vector<Representation> arrays, size_t count, const Room& room,
                         size_t threads)
    : layout_{std::move(arrays), room.PartitionPageBytes(), room.settings().spills},
      count_(count),
      lanes_(threads) {
  layout_.arrays.insert(layout_.arrays.end(), 2, Representation::kInt64);
}

void Partitioner::Add(const Task& task, std::span<const Vector> arrays, const uint32_t* hashes,
                      size_t rows) {
  Lane& lane = lanes_[task.worker].value;
  lane.next_position = std::max(lane.next_position, static_cast<int64_t>(task.morsel << kRowBits));
  if (task.morsel >= kMostMorsels - 1 ||
      lane.next_position + static_cast<int64_t>(rows) > LastPositionIn(task.morsel))
    throw Stopped{"this statement has more rows than qe can partition"};
  const Arena::Scope scope(task.arena);
  auto* wide_hashes = task.arena.Allocate<int64_t>(rows);
  std::copy_n(hashes, rows, wide_hashes);
  auto* positions = task.arena.Allocate<int64_t>(rows);
  std::iota(positions, positions + rows, lane.next_position);
  lane.next_position += static_cast<int64_t>(rows);
  const std::span all(task.arena.Allocate<Vector>(arrays.size() + 2), arrays.size() + 2);
  std::ranges::copy(arrays, all.begin());
  all[arrays.size()] = {Representation::kInt64, wide_hashes};
  all.back() = {Representation::kInt64, positions};
  Deal(lane, all, rows, task.arena);
}

// A counting sort of the batch, after which each partition's rows are one slice of it.
void Partitioner::Deal(Lane& lane, std::span<Vector> arrays, size_t rows, Arena& arena) const {
  lane.targets.reserve(count_);
  while (lane.targets.size() < count_) lane.targets.push_back({PageWriter(layout_)});
  const auto* hashes = arrays[arrays.size() - 2].as<uint64_t>();
  auto* target_of = arena.Allocate<uint32_t>(rows);
  auto* ends = arena.Filled<uint32_t>(count_ + 1, 0);
  for (size_t row = 0; row < rows; ++row) {
    // A hash table picks a slot by the hash's leading bits, which must still differ in a partition.
    target_of[row] = (HashCombine(depth_, hashes[row]) >> 32) * count_ >> 32;
    ++ends[target_of[row] + 1];
  }
  std::partial_sum(ends, ends + count_, ends);
  auto* order = arena.Allocate<uint32_t>(rows);
  for (uint32_t row = 0; row < rows; ++row) order[ends[target_of[row]]++] = row;
  for (Vector& array : arrays)
    array = Gathered(array, {count_ == 1 ? nullptr : order, rows}, arena);

  hashes = arrays[arrays.size() - 2].as<uint64_t>();
  for (size_t i = 0, begin = 0; i < count_; begin = ends[i++]) {
    Target& target = lane.targets[i];
    target.writer.Append(arrays, begin, ends[i] - begin);
    // It only matters whether there are two different hashes.
    for (size_t row = begin; row < ends[i] && target.least_hash >= target.greatest_hash; ++row) {
      target.least_hash = std::min<uint32_t>(target.least_hash, hashes[row]);
      target.greatest_hash = std::max<uint32_t>(target.greatest_hash, hashes[row]);
    }
  }
}

std::vector<Partition> Partitioner::Finish() && {
  std::vector<Partition> partitions(count_);
  for (auto& [lane] : lanes_) {
    for (size_t i = 0; i < lane.targets.size(); ++i) {
      Target& target = lane.targets[i];
      if (target.writer.rows() == 0) continue;
      Partition& partition = partitions[i];
      partition.lanes_.push_back(target.writer.Take());
      partition.least_hash_ = std::min(partition.least_hash_, target.least_hash);
      partition.greatest_hash_ = std::max(partition.greatest_hash_, target.greatest_hash);
    }
  }
  return partitions;
}

std::vector<Partition> Partitioner::Divide(const Partition& partition, size_t count, int depth,
                                           const Room& room, Arena& arena) {
  Partitioner smaller({}, count, room, 1);
  smaller.depth_ = depth;
  if (!partition.lanes_.empty()) smaller.layout_.arrays = partition.lanes_[0].arrays();
  partition.Read(room.settings().vector_size, arena, [&](const ArrayRows& rows) {
    smaller.Deal(smaller.lanes_[0].value, rows.GetAll(arena), rows.size(), arena);
    return true;
  });
  return std::move(smaller).Finish();
}

size_t PartitionsFor(uint64_t most_rows, const Room& room) {
  const uint64_t morsels =
      room.settings().spills ? most_rows : most_rows / room.settings().morsel_size;
  return std::clamp<uint64_t>(morsels, 1, room.most_partitions());
}

void ForEachShare(std::vector<std::vector<Partition>> inputs, size_t bytes_per_row,
                  Pipeline& pipeline,
                  absl::FunctionRef<void(const ShareTask&, const Share&)> work) {
  std::vector<Share> shares = ShareDivider::SharesOf(std::move(inputs));
  const Threads threads = pipeline.execution().threads();
  const Room room(threads);
  // A pipeline of one morsel runs it on the calling thread, so the others are free.
  const bool is_alone = shares.size() == 1;
  pipeline.RunMorsels(shares.size(), [&](const Task& task, size_t index) {
    const ShareTask share_task{task, is_alone ? threads : threads.Alone(),
                               is_alone ? room.bytes() : room.per_thread()};
    ShareDivider(share_task, room, bytes_per_row, work).Run(std::move(shares[index]), 1);
  });
}

}  // namespace qe::vectorized
