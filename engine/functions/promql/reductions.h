// What aggregations and the _over_time functions make of some values. There is at least one, and
// their order decides the last bits.
#pragma once

#include <cmath>
#include <span>
#include <string_view>

#include "engine/functions/promql/site.h"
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

// The sum or the mean of values among which is a histogram. There is none if a float is too.
double SumOfHistograms(std::span<const double> values, bool averages, const Site& site);

struct Aggregation {
  // What becomes of the histograms among the values.
  enum class Histograms : uint8_t { kIgnored, kCounted, kSummed, kAveraged };

  std::string_view name;
  double (*of_floats)(std::span<double> values, double parameter);
  Histograms histograms = Histograms::kIgnored;
  bool takes_quantile = false;

  // The definition. It may overwrite the values, and may give no sample.
  double Of(std::span<double> values, double parameter, const Site& site) const;
};

std::span<const Aggregation> AllAggregations();
const Aggregation* FindAggregation(std::string_view name);

}  // namespace qe::promql
