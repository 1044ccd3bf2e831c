#include "engine/types/native_histogram.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "fmt/core.h"

namespace qe {
namespace {

bool IsSameCount(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

bool IsSameBucket(NativeHistogram::Bucket a, NativeHistogram::Bucket b) {
  return a.index == b.index && IsSameCount(a.count, b.count);
}

std::optional<std::string> ProblemOfCustom(const NativeHistogram& histogram) {
  const std::vector<double>& bounds = histogram.custom_bounds;
  if (!histogram.negative.empty() || histogram.zero_threshold != 0 || histogram.zero_count != 0)
    return "custom buckets leave no room for negative buckets or a zero bucket";
  if (std::ranges::any_of(bounds, [](double bound) { return !(bound < INFINITY); }) ||
      std::ranges::adjacent_find(bounds, std::greater_equal()) != bounds.end()) {
    return "custom bounds must rise, and lie below +Inf";
  }
  if (!histogram.positive.empty() &&
      (histogram.positive[0].index < 0 || histogram.positive.back().index > std::ssize(bounds))) {
    return "a bucket lies outside the custom bounds";
  }
  return std::nullopt;
}

}  // namespace

double UpperBoundOf(int32_t index, int32_t schema) {
  const int exponent = schema < 0 ? index * (1 << -schema) : index >> schema;
  const int32_t part = schema < 0 ? 0 : index & ((1 << schema) - 1);
  // The greatest finite value has a bucket below that of +Inf.
  if (exponent == std::numeric_limits<double>::max_exponent && part == 0)
    return std::numeric_limits<double>::max();
  return std::ldexp(part == 0 ? 1 : std::exp2(std::ldexp(part, -schema)), exponent);
}

size_t NativeHistogram::bytes() const {
  return sizeof(*this) + (positive.size() + negative.size()) * sizeof(Bucket) +
         custom_bounds.size() * sizeof(double);
}

std::vector<BoundedBucket> NativeHistogram::Buckets() const {
  std::vector<BoundedBucket> all;
  all.reserve(negative.size() + 1 + positive.size());
  const auto bounded = [&](Bucket bucket) -> BoundedBucket {
    if (is_custom()) {
      return {bucket.index == 0 ? -INFINITY : custom_bounds[bucket.index - 1],
              bucket.index == std::ssize(custom_bounds) ? INFINITY : custom_bounds[bucket.index],
              bucket.count};
    }
    const double upper = UpperBoundOf(bucket.index, schema);
    const double lower = UpperBoundOf(bucket.index - 1, schema);
    return {zero_threshold < upper ? std::max(lower, zero_threshold) : lower, upper, bucket.count};
  };
  for (size_t i = negative.size(); i-- > 0;) {
    const BoundedBucket mirrored = bounded(negative[i]);
    all.push_back({-mirrored.upper, -mirrored.lower, mirrored.count});
  }
  if (zero_count != 0) all.push_back({-zero_threshold, zero_threshold, zero_count});
  for (const Bucket bucket : positive) all.push_back(bounded(bucket));
  return all;
}

std::optional<std::string> NativeHistogram::Problem() const {
  for (const std::vector<Bucket>* side : {&positive, &negative}) {
    if (std::ranges::adjacent_find(*side, std::greater_equal(), &Bucket::index) != side->end())
      return "the buckets are out of order";
  }
  if (is_custom()) return ProblemOfCustom(*this);
  if (schema < kCoarsestSchema || schema > kFinestSchema) {
    return fmt::format("schema {} is neither from {} to {}, nor {} for custom buckets", schema,
                       kCoarsestSchema, kFinestSchema, kCustomSchema);
  }
  if (!custom_bounds.empty()) return fmt::format("custom bounds need schema {}", kCustomSchema);
  if (!(zero_threshold >= 0)) return "the width of the zero bucket is negative or NaN";
  // No double lies in a bucket beyond this one, at any schema.
  constexpr int32_t kFarthestIndex = 1100 << kFinestSchema;
  for (const std::vector<Bucket>* side : {&positive, &negative}) {
    if (!side->empty() &&
        (side->front().index < -kFarthestIndex || side->back().index > kFarthestIndex)) {
      return "a bucket's index is out of range";
    }
  }
  return std::nullopt;
}

bool NativeHistogram::operator==(const NativeHistogram& other) const {
  return schema == other.schema && IsSameCount(count, other.count) && IsSameCount(sum, other.sum) &&
         zero_threshold == other.zero_threshold && IsSameCount(zero_count, other.zero_count) &&
         std::ranges::equal(positive, other.positive, IsSameBucket) &&
         std::ranges::equal(negative, other.negative, IsSameBucket) &&
         custom_bounds == other.custom_bounds;
}

}  // namespace qe
