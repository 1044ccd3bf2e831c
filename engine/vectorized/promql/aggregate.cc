// Aggregations across series. A group folds its members in the order of their labels, a run of
// steps at a time, so no sum depends on how the work was dealt.
#include <algorithm>

#include "absl/container/flat_hash_map.h"

#include "engine/base/simd.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

using physical::StepKernel;

double ValueAt(const Aggregation& aggregation, const RowGroup& group, size_t step, double parameter,
               std::vector<double>& values) {
  values.clear();
  for (const SeriesRow* member : group.members) {
    if (IsPresent(member->cells[step])) values.push_back(member->cells[step]);
  }
  return values.empty() ? NoSample() : aggregation.value(values, parameter);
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

void FoldTile(const GroupAggregate& aggregate, StepKernel kernel, const RowGroup& group,
              StepRange steps, double* out) {
  const size_t size = steps.size();
  const bool is_extreme = kernel == StepKernel::kMin || kernel == StepKernel::kMax;
  std::vector<double> state(3 * size);
  double* const totals = state.data();
  double* const errors = totals + size;
  double* const counts = errors + size;
  if (is_extreme) std::fill_n(totals, size, NAN);
  WithSimd([&] {
    constexpr size_t kCellsInLine = 8;
    const std::span members(group.members);
    for (size_t i = 0; i < members.size(); ++i) {
      // The processor cannot foresee the jump to the next row.
      for (size_t step = steps.begin; i + 1 < members.size() && step < steps.end;
           step += kCellsInLine)
        __builtin_prefetch(members[i + 1]->cells + step);
      Fold(kernel, members[i]->cells + steps.begin, size, totals, errors, counts);
    }
  });
  std::vector<double> values;
  const auto result_at = [&](size_t i) {
    if (counts[i] == 0) return NoSample();
    if (kernel == StepKernel::kCount) return counts[i];
    if (is_extreme) return std::isnan(totals[i]) ? NAN : totals[i];
    if (kernel == StepKernel::kSum) return totals[i] + errors[i];
    if (std::isfinite(totals[i])) return totals[i] / counts[i] + errors[i] / counts[i];
    return ValueAt(*aggregate.aggregation, group, steps.begin + i, 0, values);
  };
  for (size_t i = 0; i < size; ++i) out[steps.begin + i] = result_at(i);
}

// A group is marked at the steps where a marked member is present, so it may take two rows.
void AddResult(const RowGroup& group, double* cells, const Matrix& input, Matrix& result) {
  result.rows.push_back({group.key, cells});
  std::vector<const SeriesRow*> marked = group.members;
  std::erase_if(marked, [](const SeriesRow* member) { return !member->labels.is_marked(); });
  if (marked.empty() || !group.key.Named(Naming::kMark).is_marked()) return;
  const Presence is_marked = input.PresenceOf(marked);
  double* const marked_cells = result.AddRow(group.key.Named(Naming::kMark));
  for (size_t step = 0; step < is_marked.size(); ++step) {
    if (is_marked[step] != 0) std::swap(cells[step], marked_cells[step]);
  }
}

}  // namespace

Matrix Run(const GroupAggregate& aggregate, const Evaluation& evaluation) {
  const std::vector<std::vector<double>> arguments = evaluation.Arguments();
  if (!arguments.empty()) evaluation.annotations().CheckQuantiles(arguments[0], aggregate.position);
  Matrix input = evaluation.Input();
  const std::vector<RowGroup> groups = input.Grouped(aggregate.grouping);
  Matrix result = evaluation.NewBlock();
  double* const cells = result.Allocate(groups.size());
  evaluation.ForEachTile(groups, [&](size_t group, StepRange steps) {
    double* const out = cells + group * result.steps();
    if (evaluation.kernel() != StepKernel::kGeneral)
      return FoldTile(aggregate, evaluation.kernel(), groups[group], steps, out);
    std::vector<double> values;
    for (size_t step = steps.begin; step < steps.end; ++step) {
      out[step] = ValueAt(*aggregate.aggregation, groups[group], step,
                          arguments.empty() ? 0 : arguments[0][step], values);
    }
  });
  for (size_t group = 0; group < groups.size(); ++group)
    AddResult(groups[group], cells + group * result.steps(), input, result);
  result.DropEmptyRows();
  return result;
}

Matrix Run(const CountValues& count, const Evaluation& evaluation) {
  Matrix input = evaluation.Input();
  Matrix result = evaluation.NewBlock();
  // Series that agree in their group for one value do so for all.
  const auto key_of = [&](const Labels& labels) { return count.GroupOf(labels, 0); };
  for (const RowGroup& group : input.Grouped(key_of)) {
    absl::flat_hash_map<uint64_t, double*> by_value;
    // `without` may remove the label again, and then all values count together.
    const bool has_label = !group.key.Get(count.label).empty();
    for (const SeriesRow* member : group.members) {
      for (size_t step = 0; step < input.steps(); ++step) {
        if (!IsPresent(member->cells[step])) continue;
        const double value = std::isnan(member->cells[step]) ? NAN : member->cells[step];
        double*& counts = by_value[has_label ? std::bit_cast<uint64_t>(value) : 0];
        if (counts == nullptr) counts = result.AddRow(count.GroupOf(member->labels, value));
        counts[step] = IsPresent(counts[step]) ? counts[step] + 1 : 1;
      }
    }
  }
  result.SortByLabels();
  return result;
}

Matrix Run(const Absent& absent, const Evaluation& evaluation) {
  const Presence presence = evaluation.Input().PresenceOfAll();
  Matrix result = evaluation.NewBlock();
  std::ranges::transform(presence, result.AddRow(absent.labels),
                         [](uint8_t is_present) { return is_present != 0 ? NoSample() : 1; });
  result.DropEmptyRows();
  return result;
}

}  // namespace qe::promql::matrices
