// Aggregations across series. A group folds its members in the order of their labels, a run of
// steps at a time, so no sum depends on how the work was dealt.
#include <algorithm>
#include <map>

#include "absl/container/flat_hash_map.h"

#include "engine/base/simd.h"
#include "engine/base/watch.h"
#include "engine/vectorized/promql/coverage.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

using physical::StepKernel;

// Leaves in `values` those of the tile's members at the step, and returns whether there are any.
bool GatherAt(const Tile& tile, size_t step, std::vector<double>& values) {
  values.clear();
  for (const SeriesRow* member : tile.members) {
    if (member->Has(step)) values.push_back((*member)[step]);
  }
  return !values.empty();
}

// Folds into `totals`, and counts. An absent cell is made a value that changes nothing.
void Fold(StepKernel kernel, const double* __restrict cells, size_t size, double* __restrict totals,
          double* __restrict errors, double* __restrict counts) {
  const auto each = [&](auto fold) {
    for (size_t i = 0; i < size; ++i) {
      counts[i] += IsPresent(cells[i]) ? 1 : 0;
      fold(i);
    }
  };
  if (kernel == StepKernel::kCount) return each([](size_t) {});
  if (kernel == StepKernel::kMin)
    return each([&](size_t i) { totals[i] = Lesser(totals[i], cells[i]); });
  if (kernel == StepKernel::kMax)
    return each([&](size_t i) { totals[i] = Greater(totals[i], cells[i]); });
  each([&](size_t i) { AddCompensated(IsPresent(cells[i]) ? cells[i] : 0, totals[i], errors[i]); });
}

void FoldTile(StepKernel kernel, const Tile& tile, double* out) {
  const StepRange steps = tile.steps;
  const size_t size = steps.size();
  const bool is_extreme = kernel == StepKernel::kMin || kernel == StepKernel::kMax;
  std::vector<double> state(3 * size);
  double* const totals = state.data();
  double* const errors = totals + size;
  double* const counts = errors + size;
  if (is_extreme) std::fill_n(totals, size, NAN);
  WithSimd([&] {
    constexpr size_t kCellsInLine = 8;
    const std::span members = tile.members;
    for (size_t i = 0; i < members.size(); ++i) {
      // The processor cannot foresee the jump to the next row.
      const StepRange next =
          i + 1 < members.size() ? members[i + 1]->steps.Within(steps) : StepRange();
      for (size_t step = next.begin; step < next.end; step += kCellsInLine)
        __builtin_prefetch(members[i + 1]->From(step));
      const StepRange own = members[i]->steps.Within(steps);
      if (own.empty()) continue;
      const size_t at = own.begin - steps.begin;
      Fold(kernel, members[i]->From(own.begin), own.size(), totals + at, errors + at, counts + at);
    }
  });
  std::vector<double> values;
  const auto result_at = [&](size_t i) {
    if (counts[i] == 0) return NoSample();
    if (kernel == StepKernel::kCount) return counts[i];
    if (is_extreme) return std::isnan(totals[i]) ? NAN : totals[i];
    if (kernel == StepKernel::kSum) return totals[i] + errors[i];
    if (std::isfinite(totals[i])) return totals[i] / counts[i] + errors[i] / counts[i];
    GatherAt(tile, steps.begin + i, values);
    return Mean(values);
  };
  for (size_t i = 0; i < size; ++i) out[i] = result_at(i);
}

// A group is marked at the steps where a marked member is present, so it may take a second row.
void AddResult(const RowGroup& group, double* cells, Matrix& result) {
  result.rows.push_back({group.key, group.steps, cells});
  const auto is_marked = [](const SeriesRow* member) { return member->labels.is_marked(); };
  if (!group.key.Named(Naming::kMark).is_marked()) return;
  RowList marked;
  std::ranges::copy_if(group.members, std::back_inserter(marked), is_marked);
  if (marked.empty()) return;
  const Presence has_mark = Coverage(std::move(marked)).Over(group.steps);
  double* const marked_cells = result.AddRow(group.key.Named(Naming::kMark), group.steps).cells;
  for (size_t i = 0; i < has_mark.size(); ++i) {
    if (has_mark[i] != 0) std::swap(cells[i], marked_cells[i]);
  }
}

// For each of the group's results, the steps of the samples that it counts.
std::map<Labels, std::vector<size_t>> StepsByValue(const CountValues& count,
                                                   const RowGroup& group) {
  std::map<Labels, std::vector<size_t>> by_labels;
  absl::flat_hash_map<uint64_t, std::vector<size_t>*> by_bits;
  for (const SeriesRow* member : group.members) {
    for (size_t step = member->steps.begin; step < member->steps.end; ++step) {
      const double value = (*member)[step];
      if (!IsPresent(value)) continue;
      std::vector<size_t>*& steps = by_bits[std::bit_cast<uint64_t>(value)];
      if (steps == nullptr) steps = &by_labels[count.GroupOf(member->labels, value)];
      steps->push_back(step);
    }
    Checkpoint();
  }
  return by_labels;
}

}  // namespace

Matrix Run(const GroupAggregate& aggregate, const Evaluation& evaluation) {
  const std::vector<std::vector<double>> arguments = evaluation.Arguments();
  if (!arguments.empty()) evaluation.annotations().CheckQuantiles(arguments[0], aggregate.position);
  Matrix input = evaluation.Input();
  const std::vector<RowGroup> groups = input.Grouped(aggregate.grouping);
  Matrix result = evaluation.NewMatrix();
  result.may_have_histograms = input.may_have_histograms;
  const std::vector<double*> cells = result.AllocateFor(groups);

  const StepKernel kernel = evaluation.kernel();
  const bool folds = kernel == StepKernel::kCount ||
                     (kernel != StepKernel::kGeneral && !input.may_have_histograms);
  evaluation.ForEachTile(groups, [&](const Tile& tile) {
    const RowGroup& group = groups[tile.group];
    double* out = cells[tile.group] + (tile.steps.begin - group.steps.begin);
    if (folds) return FoldTile(kernel, tile, out);
    const Site site{evaluation.byproducts(), group.key, aggregate.position,
                    aggregate.checks_resets};
    std::vector<double> values;
    for (size_t step = tile.steps.begin; step < tile.steps.end; ++step) {
      const double parameter = arguments.empty() ? 0 : arguments[0][step];
      *out++ = GatherAt(tile, step, values) ? aggregate.aggregation->Of(values, parameter, site)
                                            : NoSample();
    }
  });
  for (size_t group = 0; group < groups.size(); ++group)
    AddResult(groups[group], cells[group], result);
  result.DropEmptyRows();
  return result;
}

Matrix Run(const CountValues& count, const Evaluation& evaluation) {
  Matrix input = evaluation.Input();
  Matrix result = evaluation.NewMatrix();
  // Series that agree in their group for one value do so for all.
  const auto key_of = [&](const Labels& labels) { return count.GroupOf(labels, 0); };
  for (const RowGroup& group : input.Grouped(key_of)) {
    for (auto& [labels, steps] : StepsByValue(count, group)) {
      std::ranges::sort(steps);
      std::vector<Matrix::Point> counts;
      for (const size_t step : steps) {
        if (counts.empty() || counts.back().step != step) counts.push_back({step, 0});
        ++counts.back().value;
      }
      result.AddPoints(labels, counts, evaluation.slack());
    }
  }
  result.SortByLabels();
  return result;
}

Matrix Run(const Absent& absent, const Evaluation& evaluation) {
  const StepRange steps{0, evaluation.steps()};
  const Presence presence = Coverage(evaluation.Input().All()).Over(steps);
  Matrix result = evaluation.NewMatrix();
  std::ranges::transform(presence, result.AddRow(absent.labels, steps).cells,
                         [](uint8_t is_present) { return is_present != 0 ? NoSample() : 1; });
  result.DropEmptyRows();
  return result;
}

}  // namespace qe::promql::matrices
