#include <algorithm>

#include "engine/vectorized/promql/coverage.h"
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
  const RangeAggregate& aggregate;
  const Arguments& arguments;
  const Evaluation& evaluation;
  WindowCutter cutter;
  Presence has_samples = Presence(arguments.empty() ? 0 : evaluation.steps());
  WindowKernels kernels;
  std::vector<size_t> short_steps;  // Whose windows are too short for a kernel, in the last cut.

  void Compute(const WindowedSeries& series, double* out) {
    using enum physical::StepKernel;
    const physical::StepKernel kernel = evaluation.kernel();
    const Cut cut = cutter.CutOf(series);
    if (!cut.is_like_last) {
      kernels.ForgetTimes();
      short_steps.clear();
      const size_t fewest = kernel == kExtrapolate ? 2 : 1;
      for (size_t i = 0; i < cut.steps(); ++i) {
        if (cut.SizeAt(i) < fewest) short_steps.push_back(i);
        if (!arguments.empty() && cut.SizeAt(i) > 0) has_samples[series.steps.begin + i] = 1;
      }
    }
    if (kernel == kGeneral || series.has_histograms || series.start_times != nullptr ||
        cut.range.extension != Extension::kNone) {
      return ByDefinition(series, cut, out);
    }
    if (short_steps.size() < cut.steps()) ByKernel(kernel, cut, out);
    for (const size_t i : short_steps) out[i] = NoSample();
  }

  void ByKernel(physical::StepKernel kernel, const Cut& cut, double* out) {
    using enum physical::StepKernel;
    if (kernel == kExtrapolate) return kernels.Extrapolate(cut, *aggregate.function, out);
    if (kernel == kSum || kernel == kMean) return WindowKernels::Sum(cut, kernel == kMean, out);
    if (kernel == kMin || kernel == kMax) return kernels.Extreme(cut, kernel == kMax, out);
    kernels.CountNeighbours(cut, aggregate.function->name == "changes", out);
  }

  void ByDefinition(const WindowedSeries& series, const Cut& cut, double* out) const {
    const Site site{evaluation.byproducts(), *series.labels, aggregate.position,
                    aggregate.checks_resets};
    CheckpointPacer pacer;
    for (size_t i = 0; i < cut.steps(); ++i) {
      pacer.Count(cut.SizeAt(i));
      SampleWindow window = cut.At(i);
      window.now = evaluation.grid()[series.steps.begin + i];
      window.parameters = ParametersAt(arguments, series.steps.begin + i);
      out[i] = aggregate.function->Of(window, site);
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

void CheckCounterNames(const Matrix& matrix, Position position, Annotations& annotations) {
  const auto is_float = [](double cell) { return IsPresent(cell) && !IsHistogram(cell); };
  std::string_view last_name;
  for (const SeriesRow& row : matrix.rows) {
    const std::string_view name = row.labels.Get(kMetricName);
    if (name == last_name || std::ranges::none_of(row.all(), is_float)) continue;
    annotations.CheckCounterName(row.labels, position);
    last_name = name;
  }
}

}  // namespace

Matrix Run(const RangeAggregate& aggregate, const Evaluation& evaluation) {
  const RangeVector windows = evaluation.Below(evaluation.grid()).Windows();
  const Arguments arguments = evaluation.Arguments();
  Workers workers(evaluation.execution().pool.size(),
                  {{aggregate, arguments, evaluation, WindowCutter(windows)}});
  Matrix matrix = FromWindows(windows, evaluation,
                              [&](const WindowedSeries& series, size_t worker, double* out) {
                                workers[worker].value.Compute(series, out);
                              });
  CheckParameters(aggregate, arguments, workers, evaluation);
  if (aggregate.function->Has(RangeFunction::kWantsCounter))
    CheckCounterNames(matrix, aggregate.position, evaluation.annotations());
  if (aggregate.naming != Naming::kKeep) Rename(matrix, aggregate.naming, evaluation);
  return matrix;
}

}  // namespace qe::promql::matrices
