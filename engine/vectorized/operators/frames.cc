#include "engine/vectorized/operators/frames.h"

#include <algorithm>

#include "engine/functions/frame_offset.h"

namespace qe::vectorized {
namespace {

// Marks the places in `order` where one of `keys` differs from the row before.
void MarkChanges(std::span<const Vector> keys, Selection order, std::vector<uint8_t>& marks) {
  for (const Vector& key : keys) {
    Dispatch(key.representation, [&]<typename T>() {
      for (size_t i = 1; i < order.count; ++i) {
        const uint32_t a = order[i - 1];
        const uint32_t b = order[i];
        if (key.IsNull(a) || key.IsNull(b) ? key.IsNull(a) != key.IsNull(b)
                                           : Ordered(key.as<T>()[a]) != Ordered(key.as<T>()[b])) {
          marks[i] = 1;
        }
      }
    });
  }
}

// Negative, zero or positive.
int CompareUnder(const SortKey& key, const Value& a, const Value& b) {
  if (a.is_null() != b.is_null()) return a.is_null() == key.nulls_first ? -1 : 1;
  return key.descending ? CompareValues(b, a) : CompareValues(a, b);
}

// Finds one end of the frames in a partition.
class EdgeFinder {
 public:
  EdgeFinder(const WindowCall& call, bool is_end, const WindowOrder& order, const Vector& key)
      : call_(call),
        bound_(is_end ? call.frame.end : call.frame.start),
        is_end_(is_end),
        order_(order),
        key_(key) {}

  // `peers` are the starts of the partition's groups of peers, and its end.
  uint32_t Find(std::span<const uint32_t> peers, size_t group, uint32_t place) const {
    if (bound_.edge == FrameEdge::kUnboundedPreceding) return peers.front();
    if (bound_.edge == FrameEdge::kUnboundedFollowing) return peers.back();
    if (call_.frame.unit == FrameUnit::kRange && bound_.offset) return Search(peers, place);
    const Int128 offset = bound_.offset ? bound_.offset->AsLiteral()->integer() : 0;
    const Int128 step = (follows() ? offset : -offset) + (is_end_ ? 1 : 0);
    if (call_.frame.unit == FrameUnit::kRows)
      return std::clamp<Int128>(place + step, peers.front(), peers.back());
    return peers[std::clamp<Int128>(group + step, 0, peers.size() - 1)];
  }

 private:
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
};

}  // namespace

WindowOrder::WindowOrder(Selection sorted, std::span<const Vector> partition,
                         std::span<const Vector> order)
    : rows(sorted) {
  std::vector<uint8_t> new_partition(rows.count + 1);
  new_partition.front() = new_partition.back() = 1;
  MarkChanges(partition, rows, new_partition);
  std::vector<uint8_t> new_peers = new_partition;
  MarkChanges(order, rows, new_peers);
  for (size_t place = 0; place <= rows.count; ++place) {
    if (new_partition[place] != 0) partition_starts.push_back(peer_starts.size());
    if (new_peers[place] != 0) peer_starts.push_back(place);
  }
}

Frames FramesOf(const WindowCall& call, const WindowOrder& order, const Vector& key) {
  const EdgeFinder start(call, /*is_end=*/false, order, key);
  const EdgeFinder end(call, /*is_end=*/true, order, key);
  Frames frames{.of_row = std::vector<uint32_t>(order.rows.count)};
  for (size_t partition = 0; partition + 1 < order.partition_starts.size(); ++partition) {
    const std::span peers = order.PeersOf(partition);
    for (size_t group = 0; group + 1 < peers.size(); ++group) {
      for (uint32_t place = peers[group]; place < peers[group + 1]; ++place) {
        if (place == peers[group] || call.frame.unit == FrameUnit::kRows) {
          const uint32_t begin = start.Find(peers, group, place);
          const Extent extent{begin, std::max(begin, end.Find(peers, group, place))};
          if (frames.extents.empty() || frames.extents.back() != extent)
            frames.extents.push_back(extent);
        }
        frames.of_row[order.rows[place]] = frames.extents.size() - 1;
      }
    }
  }
  return frames;
}

}  // namespace qe::vectorized
