// What aggregations and the _over_time functions make of some values. There is at least one, and
// their order decides the last bits.
#pragma once

#include <cmath>
#include <span>
#include <string_view>

#include "engine/types/compensated_sum.h"

namespace qe::promql {

// NaN loses against any number.
inline double Lesser(double kept, double x) { return x < kept || kept != kept ? x : kept; }
inline double Greater(double kept, double x) { return x > kept || kept != kept ? x : kept; }

double Sum(std::span<const double> values);
double Mean(std::span<const double> values);
double Least(std::span<const double> values);
double Greatest(std::span<const double> values);
// Prometheus uses compensated sums for a variance over time, but not for one across series.
double CompensatedVariance(std::span<const double> values);
// Reorders the values.
double Quantile(double q, std::span<double> values);

struct Aggregation {
  std::string_view name;
  // May reorder the values.
  double (*value)(std::span<double> values, double parameter);
  bool takes_quantile = false;
};

std::span<const Aggregation> AllAggregations();
const Aggregation* FindAggregation(std::string_view name);

}  // namespace qe::promql
