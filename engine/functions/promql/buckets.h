// Classic histograms: one series for each bucket, whose label `le` is its upper bound.
#pragma once

#include <optional>
#include <span>

#include "engine/types/labels.h"

namespace qe::promql {

struct Bucket {
  double bound;
  double count;  // Cumulative.
};

// Empty if `le` is no number.
std::optional<double> BoundOf(const Labels& series);
// What the buckets of one histogram have in common.
Labels HistogramOf(const Labels& series);

// These two take at least one bucket, sorted by bound, and overwrite them.
// Sets `repaired` if a bucket counts less than the one below it.
double BucketQuantile(double q, std::span<Bucket> buckets, bool& repaired);
double BucketFraction(double lower, double upper, std::span<Bucket> buckets);

}  // namespace qe::promql
