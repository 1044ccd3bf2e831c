#include "engine/functions/promql/histogram_estimates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "engine/types/compensated_sum.h"

namespace qe::promql {
namespace {

// A bucket, narrowed to where its observations are taken to lie.
struct Spread : BoundedBucket {
  bool is_linear;

  // The share of the observations that lie below x, which is inside the bucket.
  double ShareBelow(double x) const {
    if (is_linear) return (x - lower) / (upper - lower);
    const auto log = [](double bound) { return std::log2(std::abs(bound)); };
    return (log(x) - log(lower)) / (log(upper) - log(lower));
  }

  double ValueAt(double share) const {
    if (is_linear) return lower + (upper - lower) * share;
    const double from = std::log2(std::abs(lower));
    return std::copysign(std::exp2(from + (std::log2(std::abs(upper)) - from) * share), upper);
  }

  double Middle() const {
    if (std::isinf(lower) && std::isinf(upper)) return 0;
    if (std::isinf(lower) || std::isinf(upper)) return std::isinf(lower) ? upper : lower;
    return is_linear ? (lower + upper) / 2 : std::copysign(std::sqrt(lower * upper), upper);
  }
};

// A zero bucket with other buckets on only one side has its observations on that side. A first
// custom bucket starts at 0, if it ends above 0.
std::vector<Spread> SpreadsOf(const NativeHistogram& histogram) {
  std::vector<Spread> spreads;
  for (BoundedBucket bucket : histogram.Buckets()) {
    const bool is_zero = !histogram.is_custom() && bucket.lower <= 0 && bucket.upper >= 0;
    if (is_zero && histogram.negative.empty() && !histogram.positive.empty()) bucket.lower = 0;
    if (is_zero && histogram.positive.empty() && !histogram.negative.empty()) bucket.upper = 0;
    if (histogram.is_custom() && bucket.lower == -INFINITY && bucket.upper > 0 &&
        bucket.upper < INFINITY) {
      bucket.lower = 0;
    }
    spreads.push_back({bucket, is_zero || histogram.is_custom()});
  }
  return spreads;
}

// Less than the histogram's count if it has observed NaN.
double CountInBuckets(std::span<const Spread> spreads) {
  return std::accumulate(spreads.begin(), spreads.end(), 0.0,
                         [](double count, const Spread& spread) { return count + spread.count; });
}

// How many observations lie at or below x. `total` is the answer above all buckets.
double RankAmong(std::span<const Spread> spreads, double x, double total) {
  double rank = 0;
  for (const Spread& spread : spreads) {
    if (x <= spread.lower) return rank;
    if (x < spread.upper)
      return rank + spread.count * (spread.lower == -INFINITY ? 1 : spread.ShareBelow(x));
    rank += spread.count;
  }
  return total;
}

// Narrows the bucket to the side of `limit` that is kept. Observations in a bucket without a bound
// count as lying as far out as can be.
Spread TrimmedSpread(Spread spread, Trimming trim, double limit) {
  const bool keeps_below = trim == Trimming::kKeepBelow;
  if (keeps_below ? spread.upper <= limit : spread.lower >= limit) return spread;
  const double kept_end = keeps_below ? spread.lower : spread.upper;
  const double lost_end = keeps_below ? spread.upper : spread.lower;
  if ((keeps_below ? kept_end >= limit : kept_end <= limit) || std::isinf(lost_end) ||
      std::isnan(limit)) {
    spread.count = 0;
  } else if (!std::isinf(kept_end)) {
    spread.count *= keeps_below ? spread.ShareBelow(limit) : 1 - spread.ShareBelow(limit);
  }
  (keeps_below ? spread.upper : spread.lower) = limit;
  return spread;
}

double VarianceOf(const NativeHistogram& histogram) {
  const double mean = histogram.sum / histogram.count;
  double squares = 0;
  double error = 0;
  for (const auto [lower, upper, count] : histogram.Buckets()) {
    const double middle = histogram.is_custom() ? (lower + upper) / 2
                          : lower <= 0 && upper >= 0
                              ? 0
                              : std::copysign(std::sqrt(lower * upper), upper);
    AddCompensated(count * (middle - mean) * (middle - mean), squares, error);
  }
  return (squares + error) / histogram.count;
}

using Observed = const NativeHistogram&;

constexpr auto kStatistics = std::to_array<HistogramStatistic>({
    {"histogram_count", [](Observed h) { return h.count; }},
    {"histogram_sum", [](Observed h) { return h.sum; }},
    {"histogram_avg", [](Observed h) { return h.sum / h.count; }},
    {"histogram_stdvar", VarianceOf, true},
    {"histogram_stddev", [](Observed h) { return std::sqrt(VarianceOf(h)); }, true},
});

}  // namespace

HistogramEstimate NativeQuantile(double q, const NativeHistogram& histogram) {
  if (q < 0 || q > 1) return {q < 0 ? -INFINITY : INFINITY};
  if (histogram.count == 0 || std::isnan(q)) return {NAN};
  std::vector<Spread> spreads = SpreadsOf(histogram);
  const bool has_nans = std::isnan(histogram.sum);
  const bool is_skewed = has_nans && CountInBuckets(spreads) < histogram.count;

  // Counting from the nearer end loses the fewest digits. NaNs count as the highest observations.
  const bool is_from_below = has_nans || q < 0.5;
  if (!is_from_below) std::ranges::reverse(spreads);
  const double rank = (is_from_below ? q : 1 - q) * histogram.count;
  Spread found{{0, 0, 0}, true};
  double passed = 0;
  for (const Spread& spread : spreads) {
    found = spread;
    passed += spread.count;
    if (passed >= rank) break;
  }
  if (histogram.is_custom() && (std::isinf(found.lower) || std::isinf(found.upper)))
    return {found.Middle()};

  passed = std::min(passed, histogram.count);
  if (passed < rank && has_nans)
    return {NAN, "input to histogram_quantile has NaN observations, result is NaN"};
  if (passed < rank) return {found.upper};
  const double below = is_from_below ? rank - (passed - found.count) : passed - rank;
  return {
      found.ValueAt(below / found.count),
      is_skewed ? "input to histogram_quantile has NaN observations, result is skewed higher" : ""};
}

HistogramEstimate NativeFraction(double lower, double upper, const NativeHistogram& histogram) {
  if (histogram.count == 0 || std::isnan(lower) || std::isnan(upper)) return {NAN};
  if (lower >= upper) return {0};
  const std::vector<Spread> spreads = SpreadsOf(histogram);
  const double total = std::isnan(histogram.sum) ? CountInBuckets(spreads) : histogram.count;
  const auto rank = [&](double x) { return std::min(RankAmong(spreads, x, total), total); };
  return {(rank(upper) - rank(lower)) / histogram.count,
          total < histogram.count ? "input to histogram_fraction has NaN observations, which are "
                                    "excluded from all fractions"
                                  : ""};
}

NativeHistogram Trimmed(const NativeHistogram& histogram, Trimming trim, double limit) {
  NativeHistogram trimmed = histogram;
  // The counts, in the order of the spreads.
  std::vector<double*> counts;
  for (size_t i = trimmed.negative.size(); i-- > 0;) counts.push_back(&trimmed.negative[i].count);
  if (trimmed.zero_count != 0) counts.push_back(&trimmed.zero_count);
  for (NativeHistogram::Bucket& bucket : trimmed.positive) counts.push_back(&bucket.count);

  const std::vector<Spread> spreads = SpreadsOf(histogram);
  bool has_trimmed = false;
  trimmed.count = trimmed.sum = 0;
  for (size_t i = 0; i < spreads.size(); ++i) {
    Spread kept = TrimmedSpread(spreads[i], trim, limit);
    // A first custom bucket may hold values below a negative limit, so none of it is certain.
    if (histogram.is_custom() && histogram.positive[i].index == 0 && trim == Trimming::kKeepAbove &&
        limit < 0 && limit > -INFINITY) {
      kept.count = 0;
    }
    has_trimmed |= kept.count != spreads[i].count;
    *counts[i] = kept.count;
    trimmed.count += kept.count;
    if (kept.count != 0) trimmed.sum += kept.count * kept.Middle();
  }
  if (!has_trimmed) return histogram;
  for (auto* side : {&trimmed.positive, &trimmed.negative})
    std::erase_if(*side, [](NativeHistogram::Bucket bucket) { return bucket.count == 0; });
  return trimmed;
}

std::span<const HistogramStatistic> AllHistogramStatistics() { return kStatistics; }

const HistogramStatistic* FindHistogramStatistic(std::string_view name) {
  const auto* found = std::ranges::find(kStatistics, name, &HistogramStatistic::name);
  return found == kStatistics.end() ? nullptr : found;
}

}  // namespace qe::promql
