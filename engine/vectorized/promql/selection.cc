// The instant selector.
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {

Matrix Newest(const RangeVector& windows, TimeRange::Kind kind, const Evaluation& evaluation) {
  Matrix matrix = evaluation.NewBlock();
  const size_t steps = matrix.steps();
  double* const cells = matrix.Allocate(windows.series.size());
  matrix.rows.resize(windows.series.size());
  std::vector cutters(evaluation.execution().pool.size(),
                      vectorized::PerWorker<WindowCutter>{WindowCutter(windows)});
  const std::vector<uint32_t> order = CuttingOrder(windows);
  evaluation.ForEach(order.size(), steps, [&](size_t turn, size_t worker) {
    const size_t index = order[turn];
    const WindowedSeries& series = windows.series[index];
    const Cut cut = cutters[worker].value.WithMarkers(series);
    double* const out = cells + index * steps;
    for (size_t step = 0; step < steps; ++step)
      out[step] = cut.SizeAt(step) > 0 ? cut.values[cut.ends[step] - 1] : NoSample();
    matrix.rows[index] = {*series.labels, out};
    if (kind == TimeRange::Kind::kInstant) return;
    for (size_t step = 0; step < steps; ++step) {
      if (!IsPresent(out[step])) continue;
      if (kind == TimeRange::Kind::kTimestamp) out[step] = SecondsOf(cut.times[cut.ends[step] - 1]);
    }
  });
  matrix.DropEmptyRows();
  return matrix;
}

}  // namespace qe::promql::matrices
