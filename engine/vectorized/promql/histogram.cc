#include <algorithm>
#include <atomic>
#include <map>

#include "engine/functions/promql/buckets.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

// Also puts the members in the order of those bounds.
std::vector<double> SortedBounds(RowGroup& histogram) {
  std::vector<std::pair<double, const SeriesRow*>> buckets;
  buckets.reserve(histogram.members.size());
  for (const SeriesRow* member : histogram.members)
    buckets.emplace_back(*BoundOf(member->labels), member);
  std::ranges::stable_sort(buckets, {}, [](const auto& bucket) { return bucket.first; });
  std::vector<double> bounds(buckets.size());
  for (size_t i = 0; i < buckets.size(); ++i)
    std::tie(bounds[i], histogram.members[i]) = buckets[i];
  return bounds;
}

// A quantile that is a label, and changes from step to step, spreads one row over several.
void AddResult(const Histogram& histogram, const Labels& labels, std::span<const double> quantiles,
               double* cells, Matrix& result) {
  if (histogram.quantile_label.empty()) {
    result.rows.push_back({histogram.ResultLabels(labels, 0), cells});
    return;
  }
  std::map<int64_t, double*> by_quantile;
  for (size_t step = 0; step < quantiles.size(); ++step) {
    double*& row = by_quantile[OrderedBits(quantiles[step])];
    if (row == nullptr) row = result.AddRow(histogram.ResultLabels(labels, quantiles[step]));
    row[step] = cells[step];
  }
}

}  // namespace

Matrix Run(const Histogram& histogram, const Evaluation& evaluation) {
  Annotations& annotations = evaluation.annotations();
  const std::vector<std::vector<double>> arguments = evaluation.Arguments();
  for (size_t i = 0; !histogram.is_fraction && i < arguments.size(); ++i)
    annotations.CheckQuantiles(arguments[i], histogram.positions[i + 1]);
  Matrix input = evaluation.Input();
  std::erase_if(input.rows, [&](const SeriesRow& row) {
    const bool has_bound = BoundOf(row.labels).has_value();
    if (!has_bound) annotations.WarnOfBound(row.labels, histogram.naming, histogram.positions[0]);
    return !has_bound;
  });
  std::vector<RowGroup> groups = input.Grouped(HistogramOf);
  std::vector<std::vector<double>> bounds(groups.size());
  std::ranges::transform(groups, bounds.begin(), SortedBounds);

  Matrix result = evaluation.NewBlock();
  const size_t outputs = histogram.is_fraction ? 1 : arguments.size();
  double* const cells = result.Allocate(groups.size() * outputs);
  const auto cells_of = [&](size_t group, size_t output) {
    return cells + (group * outputs + output) * result.steps();
  };
  std::vector<std::atomic<bool>> repaired(groups.size());
  evaluation.ForEachTile(groups, [&](size_t group, StepRange steps) {
    const std::vector<const SeriesRow*>& members = groups[group].members;
    std::vector<Bucket> all(members.size());
    bool has_repaired = false;
    const auto value_at = [&](size_t step, size_t output) {
      size_t count = 0;
      for (size_t i = 0; i < members.size(); ++i) {
        all[count] = {bounds[group][i], members[i]->cells[step]};
        count += IsPresent(all[count].count) ? 1 : 0;
      }
      const std::span buckets(all.data(), count);
      if (count == 0) return NoSample();
      return histogram.is_fraction ? BucketFraction(arguments[0][step], arguments[1][step], buckets)
                                   : BucketQuantile(arguments[output][step], buckets, has_repaired);
    };
    for (size_t output = 0; output < outputs; ++output) {
      for (size_t step = steps.begin; step < steps.end; ++step)
        cells_of(group, output)[step] = value_at(step, output);
    }
    if (has_repaired) repaired[group] = true;
  });
  for (size_t group = 0; group < groups.size(); ++group) {
    const Labels& labels = groups[group].key;
    if (repaired[group])
      annotations.InformOfRepair(labels, histogram.naming, histogram.positions[0]);
    for (size_t output = 0; output < outputs; ++output)
      AddResult(histogram, labels, arguments[output], cells_of(group, output), result);
  }
  result.Normalize(evaluation.span());
  return result;
}

}  // namespace qe::promql::matrices
