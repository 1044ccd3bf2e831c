#include "engine/vectorized/window/rearranged_frames.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/base/watch.h"
#include "engine/vectorized/aggregate/extents.h"
#include "engine/vectorized/aggregate/value_counts.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// Some of the rows, and frames as extents among those.
struct ChosenRows {
  CountedVector<uint32_t> rows;
  CountedVector<Extent> extents;
};

FlatColumn AggregateChosen(const AggregateCall& call, const Operator& window, const Arguments& all,
                           const ChosenRows& chosen) {
  Arena arena;
  const Selection rows{chosen.rows.data(), chosen.rows.size()};
  const bool has_second = call.second && !ContractOf(call.function).second_is_constant;
  const Arguments arguments{Gathered(all.first, rows, arena),
                            has_second ? Gathered(all.second, rows, arena) : Vector{}};
  return AggregateExtents(call, window, arguments, rows.count, RowSets(chosen.extents),
                          /*checks_each_step=*/false);
}

// For frames that start where their partition does: the first row with each value there.
ChosenRows FirstInPartitions(const ValueNumbers& numbers, RowSets::Part frames) {
  ChosenRows chosen;
  chosen.extents.reserve(frames.size());
  CountedVector<uint32_t> seen_from(numbers.size(), UINT32_MAX);
  Extent scanned{0, 0};
  uint32_t first_chosen = 0;
  for (const auto [begin, end] : frames) {
    if (begin != scanned.begin) {
      scanned = {begin, begin};
      first_chosen = chosen.rows.size();
    }
    for (; scanned.end < end; ++scanned.end) {
      if (std::exchange(seen_from[numbers.of_row[scanned.end]], begin) != begin)
        chosen.rows.push_back(scanned.end);
    }
    // A frame may end before the one before it did.
    const auto past = std::lower_bound(chosen.rows.begin() + first_chosen, chosen.rows.end(), end);
    chosen.extents.push_back({first_chosen, static_cast<uint32_t>(past - chosen.rows.begin())});
  }
  return chosen;
}

FlatColumn AggregateEachGathered(const AggregateCall& call, const Operator& window,
                                 const Arguments& arguments, const ValueNumbers* numbers,
                                 std::span<const uint32_t> ranks, const RowSets& frames) {
  constexpr size_t kRowsAtOnce = 1 << 14;
  FlatColumn results(RepresentationOf(call.output, window));
  CountedVector<uint32_t> seen_in(numbers != nullptr ? numbers->size() : 0, UINT32_MAX);
  ChosenRows chosen;
  for (uint32_t frame = 0; frame < frames.size(); ++frame) {
    Checkpoint();
    const auto begin = static_cast<uint32_t>(chosen.rows.size());
    frames.ForEachRow(frame, [&](uint32_t row) {
      if (numbers == nullptr || std::exchange(seen_in[numbers->of_row[row]], frame) != frame)
        chosen.rows.push_back(row);
    });
    if (!ranks.empty()) {
      std::sort(chosen.rows.begin() + begin, chosen.rows.end(),
                [&](uint32_t a, uint32_t b) { return ranks[a] < ranks[b]; });
    }
    chosen.extents.push_back({begin, static_cast<uint32_t>(chosen.rows.size())});
    if (chosen.rows.size() < kRowsAtOnce && frame + 1 < frames.size()) continue;
    const FlatColumn some = AggregateChosen(call, window, arguments, chosen);
    results.Append(some.values(), some.nulls(), some.size());
    chosen.rows.clear();
    chosen.extents.clear();
  }
  return results;
}

}  // namespace

FlatColumn AggregateRearranged(const WindowCall& call, const Operator& window, Arguments arguments,
                               std::span<const Vector> keys, size_t rows, const RowSets& frames) {
  const AggregateCall& aggregate = call.aggregate;
  Arena arena;
  std::optional<ValueNumbers> numbers;
  if (aggregate.distinct) {
    arguments.first = Canonical(arguments.first, rows, arena);
    numbers.emplace(aggregate.argument, arguments.first, rows);
    if (IsCount(aggregate.function)) {
      FlatColumn counts(Representation::kInt64);
      DistinctCounts(*numbers, frames, counts);
      return counts;
    }
    if (keys.empty() && frames.parts().size() == 1 &&
        call.frame.start.edge == FrameEdge::kUnboundedPreceding)
      return AggregateChosen(aggregate, window, arguments,
                             FirstInPartitions(*numbers, frames.parts()[0]));
  }
  CountedVector<uint32_t> ranks(keys.empty() ? 0 : rows);
  if (!ranks.empty()) {
    const Selection sorted = SortedRows(aggregate.order, keys, rows, rows, {}, arena);
    for (uint32_t rank = 0; rank < rows; ++rank) ranks[sorted[rank]] = rank;
  }
  return AggregateEachGathered(aggregate, window, arguments, numbers ? &*numbers : nullptr, ranks,
                               frames);
}

}  // namespace qe::vectorized
