// The operators that pick samples of each group. They clear the other cells where they stand.
#include <algorithm>

#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

std::vector<size_t> CountsOf(const Evaluation& evaluation) {
  const std::vector<double> ks = evaluation.Arguments()[0];
  std::vector<size_t> counts(ks.size());
  std::ranges::transform(ks, counts.begin(),
                         [&](double k) { return CountOf(k, evaluation.span()); });
  return counts;
}

// Puts the rows group by group.
void Regroup(std::span<const RowGroup> groups, Matrix& matrix) {
  std::vector<SeriesRow> rows;
  for (const RowGroup& group : groups) {
    for (const SeriesRow* member : group.members) {
      if (std::ranges::any_of(member->all(), IsPresent)) rows.push_back(*member);
    }
  }
  matrix.rows = std::move(rows);
}

// Each step has a heap of its best, with the worst of them on top.
void KeepBest(const Tile& tile, std::span<const size_t> counts, bool descending) {
  const StepRange steps = tile.steps;
  struct Kept {
    double value;
    size_t member;
  };
  const auto is_better = [descending](const Kept& a, const Kept& b) {
    return SortsBefore(a.value, b.value, descending) ||
           (!SortsBefore(b.value, a.value, descending) && a.member < b.member);
  };
  std::vector<std::vector<Kept>> heaps(steps.size());
  // What a value must beat once the heap is full. Most cells are settled by this alone.
  std::vector<double> bars(steps.size(), NAN);
  for (size_t member = 0; member < tile.members.size(); ++member) {
    const SeriesRow& row = *tile.members[member];
    const StepRange own = row.steps.Within(steps);
    for (size_t step = own.begin; step < own.end; ++step) {
      const size_t i = step - steps.begin;
      const double value = std::exchange(row[step], NoSample());
      if ((descending ? value <= bars[i] : value >= bars[i]) || !IsPresent(value)) continue;
      std::vector<Kept>& heap = heaps[i];
      heap.push_back({value, member});
      std::ranges::push_heap(heap, is_better);
      if (heap.size() <= counts[step]) continue;
      std::ranges::pop_heap(heap, is_better);
      heap.pop_back();
      if (!heap.empty()) bars[i] = heap.front().value;
    }
  }
  for (size_t i = 0; i < steps.size(); ++i) {
    for (const auto& [value, member] : heaps[i]) (*tile.members[member])[steps.begin + i] = value;
  }
}

}  // namespace

Matrix Run(const GroupLimit& limit, const Evaluation& evaluation) {
  // The heaps take the place of the Sort below.
  const Evaluation sorting = evaluation.Below(evaluation.grid());
  const bool descending = sorting.logical().As<Sort>()->keys[0].descending;
  Matrix matrix = sorting.Input();
  if (matrix.DropHistograms()) {
    Site{evaluation.byproducts(), Labels(), limit.position}.InformOfIgnoredInAggregation(
        descending ? "topk" : "bottomk");
  }
  sorting.Count(matrix);

  const std::vector<size_t> counts = CountsOf(evaluation);
  std::vector<RowGroup> groups = matrix.Grouped(limit.grouping);
  evaluation.ForEachTile(groups, [&](const Tile& tile) { KeepBest(tile, counts, descending); });
  for (size_t group = 0; evaluation.steps() == 1 && group < groups.size(); ++group) {
    std::ranges::stable_sort(groups[group].members, [&](const SeriesRow* a, const SeriesRow* b) {
      return SortsBefore(*a->cells, *b->cells, descending);
    });
  }
  Regroup(groups, matrix);
  return matrix;
}

Matrix Run(const SeriesSample& sample, const Evaluation& evaluation) {
  Matrix matrix = evaluation.Input();
  const std::vector<RowGroup> groups = matrix.Grouped(sample.grouping);
  if (sample.by_ratio) {
    const std::vector<double> ratios = evaluation.Arguments()[0];
    for (const double ratio : ratios) CheckRatio(ratio, evaluation.span());
    evaluation.annotations().CheckRatios(ratios, sample.position);
    evaluation.ForEach(matrix.rows.size(), evaluation.steps(), [&](size_t index, size_t) {
      const SeriesRow& row = matrix.rows[index];
      const double offset = SampleOffsetOf(row.labels);
      for (size_t step = row.steps.begin; step < row.steps.end; ++step) {
        if (!IsInRatio(offset, ratios[step])) row[step] = NoSample();
      }
    });
  } else {
    const std::vector<size_t> counts = CountsOf(evaluation);
    evaluation.ForEachTile(groups, [&](const Tile& tile) {
      std::vector<size_t> seen(tile.steps.size());
      for (const SeriesRow* member : tile.members) {
        const StepRange own = member->steps.Within(tile.steps);
        for (size_t step = own.begin; step < own.end; ++step) {
          if (member->Has(step) && ++seen[step - tile.steps.begin] > counts[step])
            (*member)[step] = NoSample();
        }
      }
    });
  }
  Regroup(groups, matrix);
  return matrix;
}

}  // namespace qe::promql::matrices
