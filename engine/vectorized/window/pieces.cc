#include "engine/vectorized/window/pieces.h"

#include <algorithm>
#include <optional>

#include "engine/vectorized/aggregate/accumulator.h"

namespace qe::vectorized {
namespace {

// What starts within one slice. Places are those in the window.
struct SliceStarts {
  std::optional<size_t> first_partition;
  std::optional<size_t> first_peers;
  size_t last_partition = 0;
  size_t peer_groups = 0;  // Those from the start of its last partition on, or else all.
};

SliceStarts StartsIn(const SortedWindow& window, size_t begin, Arena& arena) {
  const WindowSlice slice =
      window.Slice(begin, std::min(window.size(), begin + window.slice_rows()), arena);
  const std::span starts(slice.starts, slice.rows.count);
  const auto place_of = [&](auto found) { return begin + (found - starts.begin()); };
  SliceStarts found;
  const auto peers = std::ranges::find_if(starts, std::identity());
  if (peers != starts.end()) found.first_peers = place_of(peers);
  auto last = starts.begin();
  if (const auto first = std::find(peers, starts.end(), kPartitionStart); first != starts.end()) {
    last = std::find(starts.rbegin(), starts.rend(), kPartitionStart).base() - 1;
    found.first_partition = place_of(first);
    found.last_partition = place_of(last);
  }
  found.peer_groups = (starts.end() - last) - std::count(last, starts.end(), kNoStart);
  return found;
}

}  // namespace

Cutting::Cutting(const WindowCall& call, const Operator& window, size_t most_neighbors) {
  if (call.ranking) {
    where = call.ranking == Ranking::kRowNumber ? Where::kAnywhere : Where::kBetweenPeers;
    return;
  }
  const Frame& frame = call.frame;
  if (call.aggregate.distinct || !call.aggregate.order.empty() ||
      frame.exclusion != FrameExclusion::kNoOthers)
    return;
  needs_state_before = frame.start.edge == FrameEdge::kUnboundedPreceding;
  needs_state_after = frame.end.edge == FrameEdge::kUnboundedFollowing;
  if ((needs_state_before || needs_state_after) && !StateKindOf(call.aggregate, window)) return;
  for (const FrameBound* bound : {&frame.start, &frame.end}) {
    if (!bound->offset) continue;
    if (frame.unit != FrameUnit::kRows || bound->offset->AsLiteral()->integer() > most_neighbors)
      return;
    size_t& neighbors = bound->edge == FrameEdge::kPreceding ? neighbors_before : neighbors_after;
    neighbors = std::max(neighbors, static_cast<size_t>(bound->offset->AsLiteral()->integer()));
  }
  // A state has all the rows on its side, and a frame that stopped short of them could not use it.
  if ((needs_state_before && neighbors_before > 0) || (needs_state_after && neighbors_after > 0))
    return;
  const bool sees_peers =
      frame.unit != FrameUnit::kRows && !(needs_state_before && needs_state_after);
  where = sees_peers ? Where::kBetweenPeers : Where::kAnywhere;
}

// Each slice gets at most one cut: at its first partition if one starts in it, and else inside.
CountedVector<Piece> CutIntoPieces(const SortedWindow& window, Cutting::Where where,
                                   const Threads& threads) {
  const size_t step = window.slice_rows();
  CountedVector<SliceStarts> slices((window.size() + step - 1) / step);
  threads.ForEach(slices.size(),
                  [&](size_t i, Arena& arena) { slices[i] = StartsIn(window, i * step, arena); });

  CountedVector<Piece> pieces = {{0, window.size(), 0, 0, false}};
  size_t partition = 0;
  size_t peer_groups = 0;
  const auto cut = [&](size_t at, bool is_inside) {
    if (at <= pieces.back().begin) return;
    pieces.back().end = at;
    pieces.back().is_continued = is_inside;
    pieces.push_back(
        {at, window.size(), is_inside ? at - partition : 0, is_inside ? peer_groups : 0, false});
  };
  for (size_t i = 0; i < slices.size(); ++i) {
    const SliceStarts& starts = slices[i];
    if (starts.first_partition) {
      cut(*starts.first_partition, false);
      partition = starts.last_partition;
      peer_groups = 0;
    } else if (const std::optional<size_t> at =
                   where == Cutting::Where::kAnywhere ? i * step : starts.first_peers;
               threads.settings.Notes(FastPath::kWindowInParts,
                                      at && where != Cutting::Where::kNowhere)) {
      cut(partition, false);
      cut(at.value(), true);
    }
    peer_groups += starts.peer_groups;
  }
  return pieces;
}

}  // namespace qe::vectorized
