#include "engine/functions/promql/range_functions.h"

#include <algorithm>
#include <vector>

#include "engine/base/error.h"
#include "engine/functions/promql/growth.h"
#include "engine/functions/promql/reductions.h"
#include "engine/types/metric_text.h"

namespace qe::promql {
namespace {

using Window = const SampleWindow&;

double Rate(Window w, const Site& site) {
  return Growth(w, true, SecondsOf(w.end - w.begin), site);
}
double Increase(Window w, const Site& site) { return Growth(w, true, 1, site); }
double Delta(Window w, const Site& site) { return Growth(w, false, 1, site); }
double LastRate(Window w, const Site& site) { return LastGrowth(w, true, site); }
double LastDelta(Window w, const Site& site) { return LastGrowth(w, false, site); }

double Resets(Window w) {
  size_t count = 0;
  for (size_t i = 1; i < w.size(); ++i) count += FollowsReset(w, i) ? 1 : 0;
  return static_cast<double>(count);
}

double Changes(Window w) {
  size_t count = 0;
  for (size_t i = 1; i < w.size(); ++i) count += IsChange(w.values[i - 1], w.values[i]) ? 1 : 0;
  return static_cast<double>(count);
}

template <bool kAverages>
double Total(Window w, const Site& site) {
  if (std::ranges::any_of(w.values, IsHistogram)) return SumOfHistograms(w.values, kAverages, site);
  return kAverages ? Mean(w.values) : Sum(w.values);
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

double Slope(Window w) { return Fit(w, w.times[0]).slope; }
double Count(Window w) { return static_cast<double>(w.size()); }
double Present(Window /*w*/) { return 1; }
double First(Window w) { return w.values.front(); }
double Last(Window w) { return w.values.back(); }
double Deviation(Window w) { return std::sqrt(CompensatedVariance(w.values)); }
double TimeOfFirst(Window w) { return SecondsOf(w.times.front()); }
double TimeOfLast(Window w) { return SecondsOf(w.times.back()); }

template <double (*kReduce)(std::span<const double>)>
double OfValues(Window w, const Site& /*site*/) {
  return kReduce(w.values);
}

template <double (*kValue)(Window)>
double OfWindow(Window w, const Site& /*site*/) {
  return kValue(w);
}

using enum RangeFunction::Trait;
constexpr int kGrows = kTakesHistograms | kTakesAnchored | kTakesSmoothed;

constexpr auto kFunctions = std::to_array<RangeFunction>({
    {"rate", Rate, kGrows | kWantsCounter},
    {"increase", Increase, kGrows | kWantsCounter},
    {"delta", Delta, kGrows},
    {"irate", LastRate, kTakesHistograms},
    {"idelta", LastDelta, kTakesHistograms},
    {"resets", OfWindow<Resets>, kTakesHistograms | kTakesAnchored},
    {"changes", OfWindow<Changes>, kTakesHistograms | kTakesAnchored},
    {"deriv", OfWindow<Slope>, 0, 2},
    {"predict_linear", OfWindow<Predict>, 0, 2, 1},
    {"double_exponential_smoothing", OfWindow<Smooth>, kExperimental | kTakesFactors, 2, 2},
    {"sum_over_time", Total<false>, kTakesHistograms},
    {"avg_over_time", Total<true>, kTakesHistograms},
    {"min_over_time", OfValues<Least>},
    {"max_over_time", OfValues<Greatest>},
    {"count_over_time", OfWindow<Count>, kTakesHistograms},
    {"present_over_time", OfWindow<Present>, kTakesHistograms},
    {"first_over_time", OfWindow<First>, kTakesHistograms | kKeepsName},
    {"last_over_time", OfWindow<Last>, kTakesHistograms | kKeepsName},
    {"stdvar_over_time", OfValues<CompensatedVariance>},
    {"stddev_over_time", OfWindow<Deviation>},
    {"quantile_over_time", OfWindow<QuantileOverTime>, kTakesQuantile, 1, 1},
    {"mad_over_time", OfWindow<MedianDeviation>, kExperimental},
    {"ts_of_first_over_time", OfWindow<TimeOfFirst>, kTakesHistograms | kExperimental},
    {"ts_of_last_over_time", OfWindow<TimeOfLast>, kTakesHistograms | kExperimental},
    {"ts_of_min_over_time", OfWindow<TimeOfBest<std::less_equal<>>>, kExperimental},
    {"ts_of_max_over_time", OfWindow<TimeOfBest<std::greater_equal<>>>, kExperimental},
});

}  // namespace

bool RangeFunction::Takes(Extension extension) const {
  return extension == Extension::kNone ||
         Has(extension == Extension::kAnchored ? kTakesAnchored : kTakesSmoothed);
}

double RangeFunction::Of(const SampleWindow& window, const Site& site) const {
  SampleWindow part = window.extension == Extension::kNone ? window : NeededPart(window);
  TimeSeries floats;
  if (!Has(kTakesHistograms) && std::ranges::any_of(part.values, IsHistogram)) {
    for (size_t i = 0; i < part.size(); ++i) {
      if (!IsHistogram(part.values[i])) floats.Append(part.times[i], part.values[i]);
    }
    if (!floats.times.empty()) site.InformOfIgnoredInRange();
    part.times = floats.times;
    part.values = floats.values;
    part.start_times = {};
  }
  return part.size() < min_samples ? NoSample() : value(part, site);
}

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
