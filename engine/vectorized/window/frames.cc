#include "engine/vectorized/window/frames.h"

#include <algorithm>

#include "engine/functions/frame_offset.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// Finds one end of the frames in a partition.
class EdgeFinder {
 public:
  EdgeFinder(const WindowCall& call, bool is_end, const WindowOrder& order, const Vector& key)
      : call_(call),
        bound_(is_end ? call.frame.end : call.frame.start),
        is_end_(is_end),
        order_(order),
        key_(key) {
    if (call.frame.unit == FrameUnit::kRange && bound_.offset) return;
    const Int128 offset = bound_.offset ? bound_.offset->AsLiteral()->integer() : 0;
    step_ = static_cast<int64_t>(std::clamp<Int128>(follows() ? offset : -offset, -kFar, kFar)) +
            (is_end ? 1 : 0);
  }

  // `peers` are the starts of the partition's groups of peers, and its end.
  uint32_t Find(std::span<const uint32_t> peers, size_t group, uint32_t place) const {
    if (bound_.edge == FrameEdge::kUnboundedPreceding) return peers.front();
    if (bound_.edge == FrameEdge::kUnboundedFollowing) return peers.back();
    if (call_.frame.unit == FrameUnit::kRange && bound_.offset) return Search(peers, place);
    if (call_.frame.unit == FrameUnit::kRows)
      return std::clamp<int64_t>(place + step_, peers.front(), peers.back());
    return peers[std::clamp<int64_t>(static_cast<int64_t>(group) + step_, 0,
                                     std::ssize(peers) - 1)];
  }

 private:
  static constexpr int64_t kFar = int64_t{1} << 40;  // Past any partition.

  bool follows() const { return bound_.edge == FrameEdge::kFollowing; }

  // Edges need not rise with their rows: a month after January 30 and 31 is the same day.
  uint32_t Search(std::span<const uint32_t> peers, uint32_t place) const {
    const SortKey& key = call_.order[0];
    const Value edge = OffsetKey(key_.At(order_.rows[place]), key.expr.type(),
                                 *bound_.offset->AsLiteral(), follows() != key.descending);
    return *std::partition_point(peers.begin(), peers.end() - 1, [&](uint32_t other) {
      return CompareUnder(key, key_.At(order_.rows[other]), edge) < (is_end_ ? 1 : 0);
    });
  }

  const WindowCall& call_;
  const FrameBound& bound_;
  bool is_end_;
  const WindowOrder& order_;
  const Vector& key_;
  int64_t step_ = 0;  // In rows or groups.
};

// A frame for each place, cut around the rows that it leaves out.
Frames WithExclusion(const Frames& whole, FrameExclusion exclusion, const WindowOrder& order,
                     Arena& arena) {
  const size_t count = order.rows.count;
  const bool keeps_current = exclusion == FrameExclusion::kTies;
  Frames cut{.of_place = {nullptr, count}};
  cut.parts.resize(keeps_current ? 3 : 2);
  for (std::span<Extent>& part : cut.parts) part = {arena.Allocate<Extent>(count), count};
  for (size_t group = 0; group + 1 < order.peer_starts.size(); ++group) {
    const Extent peers{order.peer_starts[group], order.peer_starts[group + 1]};
    for (uint32_t place = peers.begin; place < peers.end; ++place) {
      const Extent frame = whole.parts[0][whole.of_place[place]];
      const auto within = [&](uint32_t at) { return std::clamp(at, frame.begin, frame.end); };
      const Extent gap =
          exclusion == FrameExclusion::kCurrentRow ? Extent{place, place + 1} : peers;
      cut.parts.front()[place] = {frame.begin, within(gap.begin)};
      if (keeps_current) cut.parts[1][place] = {within(place), within(place + 1)};
      cut.parts.back()[place] = {within(gap.end), frame.end};
    }
  }
  return cut;
}

}  // namespace

Frames FramesOf(const WindowCall& call, const WindowOrder& order, const Vector& key, Arena& arena) {
  const EdgeFinder start(call, /*is_end=*/false, order, key);
  const EdgeFinder end(call, /*is_end=*/true, order, key);
  auto* extents = arena.Allocate<Extent>(order.rows.count);
  auto* of_place = arena.Allocate<uint32_t>(order.rows.count);
  size_t count = 0;
  for (size_t partition = 0; partition + 1 < order.partition_starts.size(); ++partition) {
    const std::span peers = order.PeersOf(partition);
    for (size_t group = 0; group + 1 < peers.size(); ++group) {
      for (uint32_t place = peers[group]; place < peers[group + 1]; ++place) {
        if (place == peers[group] || call.frame.unit == FrameUnit::kRows) {
          const uint32_t begin = start.Find(peers, group, place);
          const Extent extent{begin, std::max(begin, end.Find(peers, group, place))};
          if (count == 0 || extents[count - 1] != extent) extents[count++] = extent;
        }
        of_place[place] = count - 1;
      }
    }
  }
  const Frames frames{{std::span(extents, count)},
                      {count == order.rows.count ? nullptr : of_place, order.rows.count}};
  const FrameExclusion exclusion = call.frame.exclusion;
  return exclusion == FrameExclusion::kNoOthers ? frames
                                                : WithExclusion(frames, exclusion, order, arena);
}

}  // namespace qe::vectorized
