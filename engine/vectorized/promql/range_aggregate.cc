#include <algorithm>

#include "absl/container/flat_hash_set.h"

#include "engine/vectorized/promql/evaluation.h"
#include "engine/vectorized/promql/window_kernels.h"

namespace qe::promql::matrices {
namespace {

using Arguments = std::vector<std::vector<double>>;

std::array<double, 2> ParametersAt(const Arguments& arguments, size_t step) {
  std::array<double, 2> parameters{};
  for (size_t i = 0; i < arguments.size(); ++i) parameters[i] = arguments[i][step];
  return parameters;
}

struct Worker {
  WindowCutter cutter;
  WindowKernels kernels;
  std::vector<size_t> short_steps;  // Whose windows have too few samples, in the last cut.
  Presence has_samples;

  void Compute(const WindowedSeries& series, const RangeFunction& function,
               const Arguments& arguments, const Evaluation& evaluation, double* out) {
    const Cut cut = cutter.WithoutMarkers(series);
    if (!cut.is_like_last) {
      short_steps.clear();
      for (size_t step = 0; step < cut.steps(); ++step) {
        if (cut.SizeAt(step) < function.min_samples) short_steps.push_back(step);
        if (cut.SizeAt(step) > 0) has_samples[step] = 1;
      }
    }
    if (short_steps.size() < cut.steps()) RunKernel(cut, function, arguments, evaluation, out);
    for (const size_t step : short_steps) out[step] = NoSample();
  }

  void RunKernel(const Cut& cut, const RangeFunction& function, const Arguments& arguments,
                 const Evaluation& evaluation, double* out) {
    using enum physical::StepKernel;
    const physical::StepKernel kernel = evaluation.kernel();
    if (kernel == kExtrapolate) return kernels.Extrapolate(cut, function, out);
    if (kernel == kSum || kernel == kMean) return WindowKernels::Sum(cut, kernel == kMean, out);
    if (kernel == kMin || kernel == kMax) return kernels.Extreme(cut, kernel == kMax, out);
    CheckpointPacer pacer;
    for (size_t step = 0; step < cut.steps(); ++step) {
      if (cut.SizeAt(step) < function.min_samples) continue;
      pacer.Count(cut.SizeAt(step));
      SampleWindow window = cut.At(step);
      window.now = evaluation.grid()[step];
      window.parameters = ParametersAt(arguments, step);
      out[step] = function.value(window);
    }
  }
};

using Workers = std::vector<vectorized::PerWorker<Worker>>;

// A parameter counts only at the steps where some window has a sample.
void CheckParameters(const RangeAggregate& aggregate, const Arguments& arguments,
                     const Workers& workers, const Evaluation& evaluation) {
  std::vector<double> used;
  for (size_t step = 0; !arguments.empty() && step < evaluation.steps(); ++step) {
    const auto has_sample = [&](const auto& worker) { return worker.value.has_samples[step] != 0; };
    if (std::ranges::none_of(workers, has_sample)) continue;
    aggregate.function->CheckParameters(ParametersAt(arguments, step), evaluation.span());
    used.push_back(arguments[0][step]);
  }
  if (aggregate.function->Has(RangeFunction::kTakesQuantile))
    evaluation.annotations().CheckQuantiles(used, aggregate.position);
}

void Rename(const RangeAggregate& aggregate, const Evaluation& evaluation, Matrix& matrix) {
  if (aggregate.function->Has(RangeFunction::kWantsCounter)) {
    std::string_view last_name;
    for (const SeriesRow& row : matrix.rows) {
      const std::string_view name = row.labels.Get(kMetricName);
      if (name != std::exchange(last_name, name))
        evaluation.annotations().CheckCounterName(row.labels, aggregate.position);
    }
  }
  if (aggregate.naming == Naming::kKeep) return;
  evaluation.ForEach(matrix.rows.size(), 0, [&](size_t index, size_t) {
    matrix.rows[index].labels = matrix.rows[index].labels.Named(aggregate.naming);
  });
  absl::flat_hash_set<absl::string_view> seen(matrix.rows.size());
  for (const SeriesRow& row : matrix.rows) {
    if (!seen.insert(row.labels.bytes()).second) FailSameLabels(row.labels, evaluation.span());
  }
}

}  // namespace

Matrix Run(const RangeAggregate& aggregate, const Evaluation& evaluation) {
  const RangeVector windows = evaluation.Below(evaluation.grid()).Windows();
  const Arguments arguments = evaluation.Arguments();
  Matrix matrix = evaluation.NewBlock();
  const size_t steps = matrix.steps();
  double* const cells = matrix.Allocate(windows.series.size());
  matrix.rows.resize(windows.series.size());
  Workers workers(evaluation.execution().pool.size(),
                  {{.cutter = WindowCutter(windows), .has_samples = Presence(steps)}});
  const size_t samples = windows.series.empty() ? 0 : windows.series[0].times.size();
  const std::vector<uint32_t> order = CuttingOrder(windows);
  evaluation.ForEach(order.size(), steps + samples / 8, [&](size_t turn, size_t worker) {
    const size_t index = order[turn];
    const WindowedSeries& series = windows.series[index];
    matrix.rows[index] = {*series.labels, cells + index * steps};
    workers[worker].value.Compute(series, *aggregate.function, arguments, evaluation,
                                  matrix.rows[index].cells);
  });
  CheckParameters(aggregate, arguments, workers, evaluation);
  matrix.DropEmptyRows();
  Rename(aggregate, evaluation, matrix);
  return matrix;
}

}  // namespace qe::promql::matrices
