#include "engine/vectorized/aggregate/group_merge.h"

#include <bit>
#include <numeric>

#include "engine/vectorized/rows_by_id.h"

namespace qe::vectorized {

MergedGroups::MergedGroups(const GroupLayout& layout, std::span<Groups* const> by_worker,
                           std::vector<Arrival> arrivals, const Threads& threads)
    : by_worker_(by_worker), arrivals_(std::move(arrivals)), threads_(threads) {
  std::ranges::sort(arrivals_, {}, &Arrival::morsel);
  for (const Arrival& arrival : arrivals_) {
    parts_.push_back({by_worker[arrival.worker], {nullptr, arrival.count}, arrival.begin});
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
    const KeyTable table(layout.Deciding<KeyShape>(layout.shapes), keys, positions_.back(),
                         threads_);
    if (!table.has_repeats()) return;
    firsts_ = FirstRowsOf(table, keys, positions_.back(), threads_);
  }
  SelectFirsts();
  MergeLaterOnes();
}

std::vector<FlatColumn> MergedGroups::AllKeys(const GroupLayout& layout) const {
  std::vector<size_t> keys(layout.shapes.size());
  std::iota(keys.begin(), keys.end(), 0);
  keys = layout.Deciding<size_t>(keys);
  std::vector<FlatColumn> all;
  all.reserve(keys.size());
  for (const size_t key : keys)
    all.push_back(FlatColumn::Unfilled(layout.shapes[key].representation, positions_.back(),
                                       layout.shapes[key].nullable));
  threads_.ForEach(parts_.size(), [&](size_t index, Arena& /*scratch*/) {
    const Part& part = parts_[index];
    for (size_t i = 0; i < all.size(); ++i) {
      const Vector some = ViewOf(part.groups->key(keys[i]), part.begin);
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
}

std::vector<uint32_t> MergedGroups::ListMoves(size_t index, size_t shares, StateMove* moves,
                                              Arena& arena) const {
  // Neighboring targets go to one share, so that threads seldom write to the same cache line.
  const auto share_of = [&](const StateMove& move) { return (move.to / 64) & (shares - 1); };
  const Arrival& arrival = arrivals_[index];
  const uint32_t* firsts = firsts_.as<uint32_t>() + positions_[index];
  const std::span listed(arena.Allocate<StateMove>(arrival.count),
                         arrival.count - parts_[index].own.count);
  for (size_t i = 0, count = 0; count < listed.size(); ++i) {
    listed[count] = {static_cast<uint32_t>(arrival.begin + i), 0, firsts[i]};
    count += firsts[i] != positions_[index] + i ? 1 : 0;
  }
  std::vector<uint32_t> ends(shares + 1);
  for (StateMove& move : listed) {
    const size_t home = ArrivalAt(move.to);
    move.owner = arrivals_[home].worker;
    move.to += arrivals_[home].begin - positions_[home];
    ++ends[share_of(move) + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (const StateMove& move : listed) moves[ends[share_of(move)]++] = move;
  return ends;
}

// The targets are dealt into shares, and one thread makes all the moves into a share.
void MergedGroups::MergeLaterOnes() const {
  const size_t shares = std::bit_ceil(2 * threads_.size() - 1);
  std::vector<size_t> starts(arrivals_.size() + 1);
  for (size_t i = 0; i < arrivals_.size(); ++i)
    starts[i + 1] = starts[i] + arrivals_[i].count - parts_[i].own.count;
  const Buffer moves(starts.back() * sizeof(StateMove));
  std::vector<std::vector<uint32_t>> ends(arrivals_.size());
  threads_.ForEach(arrivals_.size(), [&](size_t index, Arena& arena) {
    ends[index] = ListMoves(index, shares, moves.as<StateMove>() + starts[index], arena);
  });
  threads_.ForEach(shares, [&](size_t share, Arena& /*scratch*/) {
    for (size_t index = 0; index < arrivals_.size(); ++index) {
      const std::span all(moves.as<StateMove>() + starts[index], ends[index][share]);
      const std::span own = all.subspan(share == 0 ? 0 : ends[index][share - 1]);
      if (!own.empty()) by_worker_[arrivals_[index].worker]->AddTo(by_worker_, own);
    }
  });
}

// A binary search without branches.
size_t MergedGroups::ArrivalAt(size_t position) const {
  size_t found = 0;
  for (size_t count = arrivals_.size(); count > 1; count -= count / 2)
    found += positions_[found + count / 2] <= position ? count / 2 : 0;
  return found;
}

}  // namespace qe::vectorized
