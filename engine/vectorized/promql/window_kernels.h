// Range functions of all the windows of one series. Each gives the very bits of the function's own
// definition, and anything for a window with too few samples.
#pragma once

#include <vector>

#include "engine/base/watch.h"
#include "engine/vectorized/promql/windows.h"

namespace qe::promql::matrices {

// One series can take steps times samples, yet most windows take less time than a checkpoint does.
class CheckpointPacer {
 public:
  void Count(size_t samples) {
    samples_ += samples;
    if (samples_ < kSamplesBetween) return;
    samples_ = 0;
    Checkpoint();
  }

 private:
  static constexpr size_t kSamplesBetween = size_t{1} << 16;
  size_t samples_ = 0;
};

// One thread's, for one function. Every cut has a sample.
class WindowKernels {
 public:
  // For rate, increase or delta.
  void Extrapolate(const Cut& cut, const RangeFunction& function, double* out);
  static void Sum(const Cut& cut, bool averages, double* out);
  void Extreme(const Cut& cut, bool greatest, double* out);

 private:
  std::vector<Extrapolation> extrapolations_;
  std::vector<double> scratch_;
};

}  // namespace qe::promql::matrices
