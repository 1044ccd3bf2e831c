// The instant selector.
#include <algorithm>
#include <utility>

#include "engine/functions/promql/growth.h"
#include "engine/types/metric_text.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {

Matrix FromWindows(const RangeVector& windows, const Evaluation& evaluation,
                   absl::FunctionRef<void(const WindowedSeries&, size_t, double*)> compute) {
  Matrix matrix = evaluation.NewMatrix();
  if (windows.series.empty()) return matrix;
  size_t cells = 0;
  for (const WindowedSeries& series : windows.series) {
    cells += series.steps.size();
    matrix.may_have_histograms |= series.has_histograms;
  }
  double* next = matrix.Allocate(cells);
  matrix.rows.reserve(windows.series.size());
  for (const WindowedSeries& series : windows.series)
    matrix.rows.push_back({{}, series.steps, std::exchange(next, next + series.steps.size())});

  const std::vector<uint32_t> order = CuttingOrder(windows);
  const size_t work = cells / order.size() + windows.series[0].times.size() / 8;
  evaluation.ForEach(order.size(), work, [&](size_t turn, size_t worker) {
    const WindowedSeries& series = windows.series[order[turn]];
    SeriesRow& row = matrix.rows[order[turn]];
    row.labels = *series.labels;
    compute(series, worker, row.cells);
  });
  matrix.DropEmptyRows();
  return matrix;
}

Matrix InstantsOf(const RangeVector& windows, const TimeRange& range,
                  const Evaluation& evaluation) {
  using enum TimeRange::Kind;
  std::vector cutters(evaluation.execution().pool.size(),
                      vectorized::PerWorker<WindowCutter>{WindowCutter(windows)});
  const auto select = [&](const WindowedSeries& series, size_t worker, double* out) {
    const Cut cut = cutters[worker].value.CutOf(series);
    if (range.kind == kInterpolated) {
      const Site site{evaluation.byproducts(), *series.labels, range.position};
      for (size_t i = 0; i < cut.steps(); ++i) out[i] = SmoothedValue(cut.At(i), site);
      return;
    }
    for (size_t i = 0; i < cut.steps(); ++i)
      out[i] = cut.SizeAt(i) > 0 ? cut.values[cut.ends[i] - 1] : NoSample();
    if (range.kind == kInstant) return;
    if (range.kind == kInfoTimestamp && std::any_of(out, out + cut.steps(), IsHistogram))
      FailHistogramAsInfo(evaluation.span());
    const int64_t* times = range.kind == kStartTimestamp ? cut.start_times : cut.times.data();
    for (size_t i = 0; i < cut.steps(); ++i) {
      if (IsPresent(out[i]))
        out[i] = SecondsOf(times == nullptr ? kNoStartTime : times[cut.ends[i] - 1]);
    }
  };
  return FromWindows(windows, evaluation, select);
}

}  // namespace qe::promql::matrices
