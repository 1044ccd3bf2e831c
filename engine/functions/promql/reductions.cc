#include "engine/functions/promql/reductions.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace qe::promql {
namespace {

using Values = std::span<double>;

double Variance(std::span<const double> values) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const double x : values) {
    const double delta = x - mean;
    mean += delta / ++count;
    squares += delta * (x - mean);
  }
  return squares / count;
}

template <double (*kReduce)(std::span<const double>)>
double Plain(Values values, double /*parameter*/) {
  return kReduce(values);
}

bool Overflows(const NativeHistogram& histogram) {
  const auto is_infinite = [](NativeHistogram::Bucket bucket) { return std::isinf(bucket.count); };
  return std::isinf(histogram.count) || std::isinf(histogram.sum) ||
         std::isinf(histogram.zero_count) || std::ranges::any_of(histogram.positive, is_infinite) ||
         std::ranges::any_of(histogram.negative, is_infinite);
}

using enum Aggregation::Histograms;

constexpr auto kAggregations = std::to_array<Aggregation>({
    {"sum", Plain<Sum>, kSummed},
    {"avg", Plain<Mean>, kAveraged},
    {"min", Plain<Least>},
    {"max", Plain<Greatest>},
    {"count", [](Values values, double) { return static_cast<double>(values.size()); }, kCounted},
    {"group", [](Values, double) { return 1.0; }, kCounted},
    {"stdvar", Plain<Variance>},
    {"stddev", [](Values values, double) { return std::sqrt(Variance(values)); }},
    {"quantile", [](Values values, double q) { return Quantile(q, values); }, kIgnored, true},
});

}  // namespace

double Sum(std::span<const double> values) {
  double sum = 0;
  double error = 0;
  for (const double x : values) AddCompensated(x, sum, error);
  return sum + error;
}

// Once the sum would be infinite, a running mean takes over.
double Mean(std::span<const double> values) {
  double sum = values[0];
  double error = 0;
  size_t next = 1;
  for (; next < values.size() && !std::isinf(sum + values[next]); ++next)
    AddCompensated(values[next], sum, error);
  auto count = static_cast<double>(next);
  double mean = sum / count;
  error /= count;
  for (const double x : values.subspan(next)) {
    const double weight = count / (count + 1);
    mean *= weight;
    error *= weight;
    AddCompensated(x / ++count, mean, error);
  }
  return mean + error;
}

double Least(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), values[0], Lesser);
}

double Greatest(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), values[0], Greater);
}

double CompensatedVariance(std::span<const double> values) {
  double count = 0;
  double mean = 0;
  double mean_error = 0;
  double squares = 0;
  double squares_error = 0;
  for (const double x : values) {
    const double delta = x - (mean + mean_error);
    AddCompensated(delta / ++count, mean, mean_error);
    AddCompensated(delta * (x - (mean + mean_error)), squares, squares_error);
  }
  return (squares + squares_error) / count;
}

double Quantile(double q, Values values) {
  if (std::isnan(q)) return NAN;
  if (q < 0 || q > 1) return q < 0 ? -INFINITY : INFINITY;
  const auto nan_first = [](double a, double b) { return a < b || (a != a && b == b); };
  const double rank = q * static_cast<double>(values.size() - 1);
  const auto lower = values.begin() + static_cast<ptrdiff_t>(rank);
  std::nth_element(values.begin(), lower, values.end(), nan_first);
  const auto upper =
      lower + 1 == values.end() ? lower : std::min_element(lower + 1, values.end(), nan_first);
  const double weight = rank - std::floor(rank);
  return *lower * (1 - weight) + *upper * weight;
}

double SumOfHistograms(std::span<const double> values, bool averages, const Site& site) {
  if (!std::ranges::all_of(values, IsHistogram)) return site.WarnOfFloatsWithHistograms();
  std::vector<HistogramTerm> terms;
  terms.reserve(values.size());
  for (const double value : values) terms.push_back({&HistogramIn(value)});
  std::optional<NativeHistogram> sum = site.Sum(terms, "aggregation");
  if (!sum) return NoSample();

  const auto has_hint = [&](ResetHint hint) {
    return std::ranges::any_of(terms, [=](auto term) { return term.histogram->hint == hint; });
  };
  if (site.checks_resets && has_hint(ResetHint::kReset) && has_hint(ResetHint::kNoReset)) {
    site.byproducts.annotations.Warn("conflicting counter resets during histogram aggregation",
                                     site.position);
  }
  const auto count = static_cast<double>(values.size());
  if (!averages) return site.Keep(*std::move(sum));
  if (!Overflows(*sum)) return site.Keep(Divided(*std::move(sum), count));
  for (HistogramTerm& term : terms) term.factor = 1 / count;
  return site.Keep(*site.Sum(terms, "aggregation"));
}

double Aggregation::Of(std::span<double> values, double parameter, const Site& site) const {
  if (histograms == kCounted || std::ranges::none_of(values, IsHistogram))
    return of_floats(values, parameter);
  if (histograms == kIgnored) {
    site.InformOfIgnoredInAggregation(name);
    values = values.first(values.size() - std::ranges::remove_if(values, IsHistogram).size());
    return values.empty() ? NoSample() : of_floats(values, parameter);
  }
  if (std::ranges::all_of(values, IsHistogram))
    return SumOfHistograms(values, histograms == kAveraged, site);
  site.byproducts.annotations.Warn("encountered a mix of histograms and floats for aggregation",
                                   site.position);
  return NoSample();
}

std::span<const Aggregation> AllAggregations() { return kAggregations; }

const Aggregation* FindAggregation(std::string_view name) {
  const auto* found = std::ranges::find(kAggregations, name, &Aggregation::name);
  return found == kAggregations.end() ? nullptr : found;
}

}  // namespace qe::promql
