// The functions of classic and native histograms.
#include <algorithm>
#include <array>

#include "engine/functions/promql/buckets.h"
#include "engine/plan/promql/histogram_operators.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

class Estimation {
 public:
  Estimation(const Histogram& op, const Evaluation& evaluation) : op_(op), evaluation_(evaluation) {
    for (size_t i = 0; !op.is_fraction && i < arguments_.size(); ++i)
      evaluation.annotations().CheckQuantiles(arguments_[i], op.positions[i + 1]);
  }

  Matrix Run() && {
    Matrix classic = evaluation_.Input();
    Matrix native = TakeHistograms(classic);
    std::erase_if(classic.rows, [&](const SeriesRow& row) {
      if (BoundOf(row.labels)) return false;
      evaluation_.annotations().WarnOfBound(row.labels, op_.naming, op_.positions[0]);
      return true;
    });
    std::vector<RowGroup> groups = classic.Grouped(HistogramOf);
    DropWhereBothForms(groups, native);
    FromBuckets(groups);
    FromNatives(native);
    result_.Normalize(evaluation_.span());
    return std::move(result_);
  }

 private:
  size_t outputs() const { return op_.is_fraction ? 1 : arguments_.size(); }

  // Leaves only the floats in `input`.
  Matrix TakeHistograms(Matrix& input) const {
    Matrix native = evaluation_.NewMatrix();
    if (!input.may_have_histograms) return native;
    for (const SeriesRow& row : input.rows) {
      if (std::ranges::none_of(row.all(), IsHistogram)) continue;
      std::ranges::transform(row.all(), native.AddRow(row.labels, row.steps).cells,
                             [](double cell) { return IsHistogram(cell) ? cell : NoSample(); });
    }
    input.DropHistograms();
    native.SortByLabels();
    return native;
  }

  // A histogram that is there in both forms gives no result.
  void DropWhereBothForms(std::span<const RowGroup> classic, const Matrix& native) const {
    std::vector<std::pair<const RowGroup*, size_t>> clashes;
    for (const SeriesRow& row : native.rows) {
      for (const RowGroup& group :
           std::ranges::equal_range(classic, row.labels.Unmarked(), {}, &RowGroup::key)) {
        const StepRange both = row.steps.Within(group.steps);
        for (size_t step = both.begin; step < both.end; ++step) {
          const auto is_there = [=](const SeriesRow* some) { return some->Has(step); };
          if (!is_there(&row) || std::ranges::none_of(group.members, is_there)) continue;
          row[step] = SiteOf(row).WarnOfClassicWithNative();
          clashes.emplace_back(&group, step);
        }
      }
    }
    for (const auto& [group, step] : clashes) {
      for (const SeriesRow* member : group->members) {
        if (member->steps.Contains(step)) (*member)[step] = NoSample();
      }
    }
  }

  void FromBuckets(std::span<const RowGroup> groups) {
    std::vector<std::vector<double*>> cells(outputs());
    for (std::vector<double*>& of_output : cells) of_output = result_.AllocateFor(groups);
    evaluation_.ForEachTile(groups, [&](const Tile& tile) {
      const RowGroup& group = groups[tile.group];
      bool has_repaired = false;
      for (size_t output = 0; output < outputs(); ++output) {
        FromBuckets(tile, output,
                    cells[output][tile.group] + (tile.steps.begin - group.steps.begin),
                    has_repaired);
      }
      if (has_repaired)
        evaluation_.annotations().InformOfRepair(group.key, op_.naming, op_.positions[0]);
    });
    for (size_t i = 0; i < groups.size(); ++i) {
      for (size_t output = 0; output < outputs(); ++output)
        AddResult({groups[i].key, groups[i].steps, cells[output][i]}, output);
    }
  }

  void FromBuckets(const Tile& tile, size_t output, double* out, bool& has_repaired) const {
    std::vector<std::pair<double, const SeriesRow*>> by_bound;
    by_bound.reserve(tile.members.size());
    for (const SeriesRow* member : tile.members)
      by_bound.emplace_back(*BoundOf(member->labels), member);
    std::ranges::stable_sort(by_bound, {}, [](const auto& bucket) { return bucket.first; });

    std::vector<Bucket> all(by_bound.size());
    for (size_t step = tile.steps.begin; step < tile.steps.end; ++step) {
      size_t count = 0;
      for (const auto& [bound, member] : by_bound) {
        all[count] = {bound, member->At(step)};
        count += IsPresent(all[count].count) ? 1 : 0;
      }
      const std::span buckets(all.data(), count);
      *out++ = count == 0        ? NoSample()
               : op_.is_fraction ? BucketFraction(arguments_[0][step], arguments_[1][step], buckets)
                                 : BucketQuantile(arguments_[output][step], buckets, has_repaired);
    }
  }

  void FromNatives(const Matrix& native) {
    std::vector<SeriesRow> estimates;
    for (const SeriesRow& row : native.rows) {
      for (size_t output = 0; output < outputs(); ++output)
        estimates.push_back({row.labels.Unmarked(), row.steps, result_.Allocate(row.steps.size())});
    }
    evaluation_.ForEach(estimates.size(), evaluation_.steps(), [&](size_t index, size_t) {
      const SeriesRow& row = native.rows[index / outputs()];
      for (size_t step = row.steps.begin; step < row.steps.end; ++step) {
        const std::array at_step = {arguments_[index % outputs()][step], arguments_.back()[step]};
        estimates[index][step] =
            row.Has(step) ? EstimateFromNative(op_, at_step, row[step], SiteOf(row)) : NoSample();
      }
    });
    for (size_t index = 0; index < estimates.size(); ++index)
      AddResult(estimates[index], index % outputs());
  }

  // A quantile that is a label, and changes from step to step, spreads one row over several.
  void AddResult(const SeriesRow& row, size_t output) {
    const std::vector<double>& quantiles = arguments_[output];
    for (size_t begin = row.steps.begin, end = begin; begin < row.steps.end; begin = end) {
      end = op_.quantile_label.empty() ? row.steps.end : begin + 1;
      while (end < row.steps.end && IsSameSample(quantiles[end], quantiles[begin])) ++end;
      result_.rows.push_back(
          {op_.ResultLabels(row.labels, quantiles[begin]), {begin, end}, row.From(begin)});
    }
  }

  Site SiteOf(const SeriesRow& row) const {
    return {evaluation_.byproducts(), row.labels, op_.positions[0]};
  }

  const Histogram& op_;
  const Evaluation& evaluation_;
  const std::vector<std::vector<double>> arguments_ = evaluation_.Arguments();
  Matrix result_ = evaluation_.NewMatrix();
};

}  // namespace

Matrix Run(const Histogram& histogram, const Evaluation& evaluation) {
  return Estimation(histogram, evaluation).Run();
}

Matrix Run(const OfHistogram& of, const Evaluation& evaluation) {
  Matrix matrix = evaluation.Input();
  evaluation.ForEach(matrix.rows.size(), evaluation.steps(), [&](size_t index, size_t) {
    for (double& cell : matrix.rows[index].all())
      cell = IsHistogram(cell) ? of.statistic->value(HistogramIn(cell)) : NoSample();
  });
  matrix.may_have_histograms = false;
  Rename(matrix, of.naming, evaluation);
  return matrix;
}

}  // namespace qe::promql::matrices
