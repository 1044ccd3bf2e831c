#include "engine/functions/promql/range_functions.h"

#include <vector>

#include "engine/base/error.h"
#include "engine/functions/promql/reductions.h"

namespace qe::promql {
namespace {

using Window = const SampleWindow&;

double Delta(Window w) {
  return (w.values.back() - w.values.front()) * Extrapolation(w.times, w.begin, w.end).Factor();
}

double IncreasePer(double seconds, Window w) {
  double increase = w.values.back() - w.values.front();
  for (size_t i = 1; i < w.values.size(); ++i) {
    if (w.values[i] < w.values[i - 1]) increase += w.values[i - 1];
  }
  const Extrapolation extrapolation(w.times, w.begin, w.end);
  return increase * (extrapolation.CounterFactor(w.values.front(), increase) / seconds);
}

double LastDelta(Window w) { return w.values.back() - w.values.rbegin()[1]; }

double LastRate(Window w) {
  const bool fell = w.values.back() < w.values.rbegin()[1];
  return (fell ? w.values.back() : LastDelta(w)) / SecondsOf(w.times.back() - w.times.rbegin()[1]);
}

template <typename Test>
double CountNeighbours(Window w, Test test) {
  size_t count = 0;
  for (size_t i = 1; i < w.values.size(); ++i) count += test(w.values[i - 1], w.values[i]) ? 1 : 0;
  return static_cast<double>(count);
}

double Resets(Window w) { return CountNeighbours(w, std::greater()); }

double Changes(Window w) {
  return CountNeighbours(w, [](double a, double b) { return a != b && (a == a || b == b); });
}

struct Line {
  double slope;
  double intercept;
};

// Least squares, with x in seconds since `origin`.
Line Fit(Window w, int64_t origin) {
  const double first = w.values[0];
  if (std::ranges::all_of(w.values, [&](double y) { return y == first; }))
    return std::isinf(first) ? Line{NAN, NAN} : Line{0, first};
  std::array<double, 4> sums{};
  std::array<double, 4> errors{};
  for (size_t i = 0; i < w.values.size(); ++i) {
    const double x = SecondsOf(w.times[i] - origin);
    const std::array terms = {x, w.values[i], x * w.values[i], x * x};
    for (size_t k = 0; k < terms.size(); ++k) AddCompensated(terms[k], sums[k], errors[k]);
  }
  for (size_t k = 0; k < sums.size(); ++k) sums[k] += errors[k];
  const auto [x, y, xy, xx] = sums;
  const auto n = static_cast<double>(w.values.size());
  const double slope = (xy - x * y / n) / (xx - x * x / n);
  return {slope, y / n - slope * x / n};
}

double Predict(Window w) {
  const Line line = Fit(w, w.now);
  return line.slope * w.parameters[0] + line.intercept;
}

double Smooth(Window w) {
  const auto [smoothing, trending] = w.parameters;
  double level = w.values[0];
  double trend = w.values[1] - w.values[0];
  for (const double value : w.values.subspan(1)) {
    const double next = smoothing * value + (1 - smoothing) * (level + trend);
    trend = trending * (next - level) + (1 - trending) * trend;
    level = next;
  }
  return level;
}

double QuantileOverTime(Window w) {
  std::vector<double> values(w.values.begin(), w.values.end());
  return Quantile(w.parameters[0], values);
}

double MedianDeviation(Window w) {
  if (std::ranges::any_of(w.values, [](double x) { return std::isnan(x); })) return NAN;
  std::vector<double> values(w.values.begin(), w.values.end());
  const double median = Quantile(0.5, values);
  for (double& value : values) value = std::abs(value - median);
  return Quantile(0.5, values);
}

// Returns the time of the best sample, and of the latest one if several tie.
template <typename IsAsGood>
double TimeOfBest(Window w) {
  size_t best = 0;
  for (size_t i = 1; i < w.values.size(); ++i) {
    if (IsAsGood()(w.values[i], w.values[best]) || std::isnan(w.values[best])) best = i;
  }
  return SecondsOf(w.times[best]);
}

template <double (*kReduce)(std::span<const double>)>
double OfValues(Window w) {
  return kReduce(w.values);
}

using enum RangeFunction::Trait;

constexpr auto kFunctions = std::to_array<RangeFunction>({
    {"rate", [](Window w) { return IncreasePer(SecondsOf(w.end - w.begin), w); }, 2, 0,
     kWantsCounter},
    {"increase", [](Window w) { return IncreasePer(1, w); }, 2, 0, kWantsCounter},
    {"delta", Delta, 2},
    {"irate", LastRate, 2},
    {"idelta", LastDelta, 2},
    {"resets", Resets},
    {"changes", Changes},
    {"deriv", [](Window w) { return Fit(w, w.times[0]).slope; }, 2},
    {"predict_linear", Predict, 2, 1},
    {"double_exponential_smoothing", Smooth, 2, 2, kExperimental | kTakesFactors},
    {"sum_over_time", OfValues<Sum>},
    {"avg_over_time", OfValues<Mean>},
    {"min_over_time", OfValues<Least>},
    {"max_over_time", OfValues<Greatest>},
    {"count_over_time", [](Window w) { return static_cast<double>(w.values.size()); }},
    {"present_over_time", [](Window) { return 1.0; }},
    {"first_over_time", [](Window w) { return w.values.front(); }, 1, 0, kKeepsName},
    {"last_over_time", [](Window w) { return w.values.back(); }, 1, 0, kKeepsName},
    {"stdvar_over_time", OfValues<CompensatedVariance>},
    {"stddev_over_time", [](Window w) { return std::sqrt(CompensatedVariance(w.values)); }},
    {"quantile_over_time", QuantileOverTime, 1, 1, kTakesQuantile},
    {"mad_over_time", MedianDeviation, 1, 0, kExperimental},
    {"ts_of_first_over_time", [](Window w) { return SecondsOf(w.times.front()); }, 1, 0,
     kExperimental},
    {"ts_of_last_over_time", [](Window w) { return SecondsOf(w.times.back()); }, 1, 0,
     kExperimental},
    {"ts_of_min_over_time", TimeOfBest<std::less_equal<>>, 1, 0, kExperimental},
    {"ts_of_max_over_time", TimeOfBest<std::greater_equal<>>, 1, 0, kExperimental},
});

}  // namespace

void RangeFunction::CheckParameters(std::array<double, 2> values, Span span) const {
  for (size_t i = 0; Has(kTakesFactors) && i < values.size(); ++i) {
    if (values[i] > 0 && values[i] < 1) continue;
    Fail(ErrorCategory::kRuntime, span, "invalid {} factor. Expected: 0 < {} < 1, got: {}",
         i == 0 ? "smoothing" : "trend", i == 0 ? "sf" : "tf", FormatSample(values[i]));
  }
}

std::span<const RangeFunction> AllRangeFunctions() { return kFunctions; }

const RangeFunction* FindRangeFunction(std::string_view name) {
  const auto* found = std::ranges::find(kFunctions, name, &RangeFunction::name);
  return found == kFunctions.end() ? nullptr : found;
}

}  // namespace qe::promql
