// The instant selector.
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::blocks {

Block Newest(const RangeVector& windows, TimeRange::Kind kind, const Evaluation& evaluation) {
  Block block = evaluation.NewBlock();
  const size_t steps = block.steps();
  double* const cells = block.Allocate(windows.series.size());
  block.rows.resize(windows.series.size());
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
    block.rows[index] = {*series.labels, out};
    if (series.refusable == nullptr && kind == TimeRange::Kind::kInstant) return;
    for (size_t step = 0; step < steps; ++step) {
      if (!IsPresent(out[step])) continue;
      if (series.refusable != nullptr)
        RefuseIfUnsupported(*series.refusable, out[step], windows.selector);
      if (kind == TimeRange::Kind::kTimestamp) out[step] = SecondsOf(cut.times[cut.ends[step] - 1]);
    }
  });
  block.DropEmptyRows();
  return block;
}

}  // namespace qe::promql::blocks
