// Range functions of all the windows of one series. Each gives the very bits of the function's own
// definition, and anything for a window with too few samples. They take only floats without start
// times, in windows that are not extended.
#pragma once

#include <vector>

#include "engine/base/watch.h"
#include "engine/functions/promql/growth.h"
#include "engine/vectorized/promql/windows.h"

namespace qe::promql::matrices {

// Calls Checkpoint once for many samples. One series can take time in proportion to steps times
// samples, yet most windows take less time than a checkpoint does.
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

// Keeps scratch state between series, so each thread needs its own, for one function. Every cut
// that it is given must have a sample.
class WindowKernels {
 public:
  // Must be called for a cut that is not like the last one, whether or not a kernel is given it.
  void ForgetTimes() { extrapolations_.clear(); }

  // Computes rate, increase or delta.
  void Extrapolate(const Cut& cut, const RangeFunction& function, double* out);
  static void Sum(const Cut& cut, bool averages, double* out);
  void Extreme(const Cut& cut, bool greatest, double* out);
  // Computes `changes`, or else `resets`.
  void CountNeighbours(const Cut& cut, bool counts_changes, double* out);

 private:
  std::vector<Extrapolation> extrapolations_;
  std::vector<double> scratch_;
};

}  // namespace qe::promql::matrices
