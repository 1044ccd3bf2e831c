#include "engine/vectorized/window/window_call.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "engine/vectorized/aggregate/extents.h"
#include "engine/vectorized/window/frames.h"
#include "engine/vectorized/window/pieces.h"
#include "engine/vectorized/window/rearranged_frames.h"

namespace qe::vectorized {
namespace {

Vector Ranks(Ranking ranking, const WindowOrder& order, const Piece& piece, Arena& arena) {
  auto* ranks = arena.Allocate<int64_t>(order.rows.count);
  const size_t before_piece =
      ranking == Ranking::kDenseRank ? piece.peer_groups_before : piece.rows_before;
  for (size_t partition = 0; partition + 1 < order.partition_starts.size(); ++partition) {
    const std::span peers = order.PeersOf(partition);
    for (size_t group = 0; group + 1 < peers.size(); ++group) {
      for (uint32_t place = peers[group]; place < peers[group + 1]; ++place) {
        const uint32_t first = ranking == Ranking::kRank ? peers[group] : place;
        const size_t before = ranking == Ranking::kDenseRank ? group : first - peers[0];
        ranks[place] = static_cast<int64_t>(before_piece + before + 1);
      }
    }
  }
  return {Representation::kInt64, ranks};
}

// Makes extents of places into extents of those that are `counted`.
void KeepCounted(Selection counted, size_t places, std::span<Extent> extents, Arena& arena) {
  if (counted.count == places) return;
  auto* before = arena.Filled<uint32_t>(places + 1, 0);
  for (size_t i = 0; i < counted.count; ++i) before[counted[i] + 1] = 1;
  std::partial_sum(before, before + places + 1, before);
  for (Extent& extent : extents) extent = {before[extent.begin], before[extent.end]};
}

// Keeps only the frames of `count` places, from `begin` on.
Frames FramesAt(const Frames& all, size_t begin, size_t count, Arena& arena) {
  if (count == all.of_place.count) return all;
  const uint32_t first = all.of_place[begin];
  auto* of_place = arena.Allocate<uint32_t>(count);
  for (size_t i = 0; i < count; ++i) of_place[i] = all.of_place[begin + i] - first;
  Frames some{all.parts, {of_place, count}};
  for (std::span<Extent>& part : some.parts) part = part.subspan(first, of_place[count - 1] + 1);
  return some;
}

class CallComputation {
 public:
  CallComputation(const PlannedCall& planned, const SortedWindow& sorted, const Threads& threads)
      : planned_(planned),
        call_(planned.call),
        sorted_(sorted),
        threads_(threads),
        cutting_(call_, planned.window, kMostNeighborSlices * sorted.slice_rows()),
        pieces_(CutIntoPieces(sorted, cutting_.where, threads)),
        before_(pieces_.size()),
        after_(pieces_.size()) {}

  void Run(absl::FunctionRef<void(const PieceResults&)> take) {
    if (cutting_.needs_state_before || cutting_.needs_state_after) CarryStates();
    threads_.ForEach(pieces_.size(),
                     [&](size_t index, Arena& arena) { Compute(index, arena, take); });
  }

 private:
  // With more neighbors, reading them again for each part would take most of the time.
  static constexpr size_t kMostNeighborSlices = 4;

  struct CountedArguments {
    Selection counted;
    Arguments arguments;
  };

  CountedArguments ArgumentsOf(const WindowSlice& slice, Arena& arena) const {
    const std::vector<Vector> vectors = ViewsOf(slice.data->columns);
    const Selection counted = planned_.inputs.Counted(vectors, slice.rows, arena);
    return {counted,
            planned_.inputs.ArgumentsAt(vectors, Composed(slice.rows, counted, arena), arena)};
  }

  // Each part of a long partition is added up by itself, and then a short pass sums those states.
  void CarryStates() {
    std::vector<std::optional<CallState>> own(pieces_.size());
    threads_.ForEach(pieces_.size(), [&](size_t i, Arena& arena) {
      if (pieces_[i].rows_before == 0 && !pieces_[i].is_continued) return;
      const WindowSlice slice = sorted_.Slice(pieces_[i].begin, pieces_[i].end, arena);
      const auto [counted, arguments] = ArgumentsOf(slice, arena);
      for (std::optional<CallState>* state : {&own[i], &before_[i], &after_[i]})
        state->emplace(call_.aggregate, planned_.window, arguments.first.representation,
                       call_.accumulates());
      own[i]->Add(arguments, counted.count);
    });
    for (size_t i = 1; cutting_.needs_state_before && i < pieces_.size(); ++i) {
      if (!pieces_[i - 1].is_continued) continue;
      before_[i]->Add(*before_[i - 1]);
      before_[i]->Add(*own[i - 1]);
    }
    for (size_t i = pieces_.size() - 1; cutting_.needs_state_after && i > 0; --i) {
      if (!pieces_[i - 1].is_continued) continue;
      after_[i - 1]->Add(*own[i]);
      after_[i - 1]->Add(*after_[i]);
    }
  }

  void Compute(size_t index, Arena& arena,
               absl::FunctionRef<void(const PieceResults&)> take) const {
    const Piece& piece = pieces_[index];
    const size_t skipped = std::min(piece.rows_before, cutting_.neighbors_before);
    const size_t end =
        std::min(sorted_.size(), piece.end + (piece.is_continued ? cutting_.neighbors_after : 0));
    const WindowSlice slice = sorted_.Slice(piece.begin - skipped, end, arena);
    const WindowOrder order(slice, arena);
    const Selection rows{slice.rows.rows + skipped, piece.end - piece.begin};
    if (call_.ranking) {
      FlatColumn no_strings(Representation::kInt64);
      return take({piece.begin, rows, Ranks(*call_.ranking, order, piece, arena), no_strings});
    }
    const WindowSorting& sorting = planned_.sorting;
    const Vector key =
        sorting.order_keys > 0
            ? ViewOf(slice.data->columns[sorting.order.arrays[sorting.partition_keys]])
            : Vector{};
    const Frames frames = FramesAt(FramesOf(call_, order, key, arena), skipped, rows.count, arena);
    const auto [counted, arguments] = ArgumentsOf(slice, arena);
    for (const std::span<Extent> part : frames.parts)
      KeepCounted(counted, order.rows.count, part, arena);
    const RowSets sets(std::vector<RowSets::Part>(frames.parts.begin(), frames.parts.end()));
    Surroundings surroundings;
    if (cutting_.needs_state_before && piece.rows_before > 0)
      surroundings.before = &before_[index].value();
    if (cutting_.needs_state_after && piece.is_continued)
      surroundings.after = &after_[index].value();
    std::vector<Vector> own_keys;
    own_keys.reserve(planned_.inputs.order.size());
    for (const size_t input : planned_.inputs.order)
      own_keys.push_back(Gathered(ViewOf(slice.data->columns[input]),
                                  Composed(slice.rows, counted, arena), arena));
    FlatColumn by_frame =
        call_.aggregate.distinct || !own_keys.empty()
            ? AggregateRearranged(call_, planned_.window, arguments, own_keys, counted.count, sets)
            : AggregateExtents(call_.aggregate, planned_.window, arguments, counted.count, sets,
                               call_.accumulates(), surroundings);
    take({piece.begin, rows, Gathered(ViewOf(by_frame), frames.of_place, arena), by_frame});
  }

  const PlannedCall& planned_;
  const WindowCall& call_;
  const SortedWindow& sorted_;
  const Threads& threads_;
  Cutting cutting_;
  CountedVector<Piece> pieces_;
  // For each part of a long partition, the state of that partition's rows on either side of it.
  CountedVector<std::optional<CallState>> before_;
  CountedVector<std::optional<CallState>> after_;
};

}  // namespace

void ComputeWindowCall(const PlannedCall& call, const SortedWindow& sorted, const Threads& threads,
                       absl::FunctionRef<void(const PieceResults&)> take) {
  CallComputation(call, sorted, threads).Run(take);
}

}  // namespace qe::vectorized
