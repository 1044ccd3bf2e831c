#include "engine/vectorized/operators/group_merge.h"

#include "engine/vectorized/rows_by_id.h"

namespace qe::vectorized {

MergedGroups::MergedGroups(const GroupLayout& layout, std::span<Groups* const> by_worker,
                           std::vector<Arrival> arrivals, const Threads& threads)
    : by_worker_(by_worker), arrivals_(std::move(arrivals)), threads_(threads) {
  std::ranges::sort(arrivals_, {}, &Arrival::morsel);
  for (const Arrival& arrival : arrivals_) {
    parts_.push_back(
        {by_worker[arrival.worker], {nullptr, arrival.count}, arrival.begin, positions_.back()});
    positions_.push_back(positions_.back() + arrival.count);
  }
  if (std::ranges::count(by_worker, nullptr) + 1 >= std::ssize(by_worker)) return;
  // Waking other threads takes longer than merging a few groups.
  if (threads.settings.Takes(FastPath::kMergeAlone,
                             positions_.back() < threads.settings.vector_size))
    threads_ = threads.Alone();
  {
    const std::vector<FlatColumn> all = AllKeys(layout);
    const std::vector<Vector> keys = ViewsOf(all);
    const KeyTable table(layout.shapes, keys, positions_.back(), threads_);
    if (!table.has_repeats()) return;
    firsts_ = FirstRowsOf(table, keys, positions_.back(), threads_);
  }
  SelectFirsts();
  MergeLaterOnes();
}

std::vector<FlatColumn> MergedGroups::AllKeys(const GroupLayout& layout) const {
  std::vector<FlatColumn> all;
  all.reserve(layout.shapes.size());
  for (const KeyShape& shape : layout.shapes)
    all.push_back(FlatColumn::Unfilled(shape.representation, positions_.back(), shape.nullable));
  threads_.ForEach(parts_.size(), [&](size_t index, Arena& /*scratch*/) {
    const Part& part = parts_[index];
    for (size_t i = 0; i < all.size(); ++i) {
      const Vector some = ViewOf(part.groups->key(i), part.begin);
      all[i].Place(some.values, some.nulls, part.own.count, positions_[index]);
    }
  });
  return all;
}

void MergedGroups::SelectFirsts() {
  selected_ = Buffer(positions_.back() * sizeof(uint32_t));
  threads_.ForEach(parts_.size(), [&](size_t index, Arena& /*scratch*/) {
    const size_t position = positions_[index];
    const uint32_t* firsts = firsts_.as<uint32_t>() + position;
    uint32_t* selected = selected_.as<uint32_t>() + position;
    size_t count = 0;
    for (uint32_t i = 0; i < arrivals_[index].count; ++i) {
      selected[count] = i;
      count += firsts[i] == position + i ? 1 : 0;
    }
    parts_[index].own = {selected, count};
  });
  size_t number = 0;
  for (Part& part : parts_) part.first_number = std::exchange(number, number + part.own.count);
}

// One thread's groups have different keys, so they can all be added at once.
void MergedGroups::MergeLaterOnes() const {
  for (size_t worker = 0; worker < by_worker_.size(); ++worker) {
    threads_.ForEach(by_worker_[worker] == nullptr ? 0 : arrivals_.size(),
                     [&](size_t index, Arena& arena) {
                       const Arrival& arrival = arrivals_[index];
                       if (arrival.worker != worker) return;
                       const uint32_t* firsts = firsts_.as<uint32_t>() + positions_[index];
                       const std::span moves(arena.Allocate<StateMove>(arrival.count),
                                             arrival.count - parts_[index].own.count);
                       for (size_t i = 0, count = 0; count < moves.size(); ++i) {
                         moves[count] = {static_cast<uint32_t>(arrival.begin + i), 0, firsts[i]};
                         count += firsts[i] != positions_[index] + i ? 1 : 0;
                       }
                       for (StateMove& move : moves) {
                         const size_t home = ArrivalAt(move.to);
                         move.owner = arrivals_[home].worker;
                         move.to += arrivals_[home].begin - positions_[home];
                       }
                       by_worker_[worker]->AddTo(by_worker_, moves);
                     });
  }
}

// A binary search without branches.
size_t MergedGroups::ArrivalAt(size_t position) const {
  size_t found = 0;
  for (size_t count = arrivals_.size(); count > 1; count -= count / 2)
    found += positions_[found + count / 2] <= position ? count / 2 : 0;
  return found;
}

std::vector<std::vector<uint32_t>> MergedGroups::Numbers() const {
  std::vector<std::vector<uint32_t>> numbers(by_worker_.size());
  std::vector<uint32_t> by_position(positions_.back());
  uint32_t next = 0;
  for (size_t index = 0; index < arrivals_.size(); ++index) {
    for (size_t position = positions_[index]; position < positions_[index + 1]; ++position) {
      const size_t first = firsts_.empty() ? position : firsts_.as<uint32_t>()[position];
      by_position[position] = first == position ? next++ : by_position[first];
      numbers[arrivals_[index].worker].push_back(by_position[position]);
    }
  }
  return numbers;
}

}  // namespace qe::vectorized
