// Wall-clock times in milliseconds, and their summaries. No summary takes an empty list.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace qe::tools::bench {

template <typename Work>
double Milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const auto elapsed = std::chrono::steady_clock::now() - start;
  return std::chrono::duration<double, std::milli>(elapsed).count();
}

inline double Median(std::vector<double> times) {
  std::ranges::sort(times);
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

inline double GeometricMean(const std::vector<double>& times) {
  double logarithms = 0;
  for (const double time : times) logarithms += std::log(time);
  return std::exp(logarithms / static_cast<double>(times.size()));
}

}  // namespace qe::tools::bench
