#include "engine/functions/promql/buckets.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/types/value_text.h"

namespace qe::promql {
namespace {

// le="1" and le="1.0" are one bucket.
std::span<Bucket> Coalesced(std::span<Bucket> buckets) {
  size_t last = 0;
  for (const Bucket bucket : buckets.subspan(1)) {
    if (bucket.bound == buckets[last].bound) {
      buckets[last].count += bucket.count;
    } else {
      buckets[++last] = bucket;
    }
  }
  return buckets.first(last + 1);
}

bool DifferByRounding(double a, double b) {
  const double sum = std::min(std::abs(a) + std::abs(b), std::numeric_limits<double>::max());
  return std::abs(a - b) < 1e-12 * sum;
}

// How many observations lie at or below `x`.
double RankOf(double x, std::span<const Bucket> buckets) {
  Bucket below{buckets[0].bound > 0 ? 0 : -INFINITY, 0};
  for (const Bucket& bucket : buckets) {
    if (x <= below.bound || (x < INFINITY && bucket.bound == INFINITY)) return below.count;
    if (x < bucket.bound) {
      if (below.bound == -INFINITY) return bucket.count;
      return below.count +
             (bucket.count - below.count) * (x - below.bound) / (bucket.bound - below.bound);
    }
    below = bucket;
  }
  return below.count;
}

}  // namespace

std::optional<double> BoundOf(const Labels& series) {
  const std::optional<double> bound = ParseDouble(series.Get("le"));
  return bound && std::isnan(*bound) ? std::nullopt : bound;
}

Labels HistogramOf(const Labels& series) {
  return series.Unmarked().Where([](std::string_view name) { return name != "le"; });
}

double BucketQuantile(double q, std::span<Bucket> buckets, bool& repaired) {
  if (std::isnan(q)) return NAN;
  if (q < 0 || q > 1) return q < 0 ? -INFINITY : INFINITY;
  if (buckets.back().bound != INFINITY) return NAN;
  buckets = Coalesced(buckets);
  for (size_t i = 1; i < buckets.size(); ++i) {
    const double previous = buckets[i - 1].count;
    const bool is_noise = DifferByRounding(previous, buckets[i].count);
    if (!is_noise && !(buckets[i].count < previous)) continue;
    repaired |= !is_noise && buckets[i].count < previous;
    buckets[i].count = previous;
  }
  if (buckets.size() < 2 || buckets.back().count == 0) return NAN;

  const double rank = q * buckets.back().count;
  size_t index = 0;
  while (index + 1 < buckets.size() && !(buckets[index].count >= rank)) ++index;
  if (index + 1 == buckets.size()) return buckets[index - 1].bound;
  const auto [bound, count] = buckets[index];
  if (index == 0 && bound <= 0) return bound;
  const Bucket below = index == 0 ? Bucket{0, 0} : buckets[index - 1];
  return below.bound + (bound - below.bound) * ((rank - below.count) / (count - below.count));
}

double BucketFraction(double lower, double upper, std::span<Bucket> buckets) {
  if (buckets.back().bound != INFINITY) return NAN;
  buckets = Coalesced(buckets);
  const double total = buckets.back().count;
  if (total == 0 || std::isnan(lower) || std::isnan(upper)) return NAN;
  if (lower >= upper) return 0;
  return (std::min(RankOf(upper, buckets), total) - std::min(RankOf(lower, buckets), total)) /
         total;
}

}  // namespace qe::promql
