// Kahan and Neumaier's sum, which PromQL uses for floats and for the counts of histograms.
#pragma once

#include <cmath>

namespace qe {

// The result is sum + error. There is no branch, so that loops over steps vectorize.
inline void AddCompensated(double x, double& sum, double& error) {
  const double next = sum + x;
  const bool sum_leads = std::abs(sum) >= std::abs(x);
  const double grown = error + (((sum_leads ? sum : x) - next) + (sum_leads ? x : sum));
  error = std::abs(next) == INFINITY ? 0 : grown;
  sum = next;
}

}  // namespace qe
