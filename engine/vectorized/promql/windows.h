// A range vector, which is never materialized: it is whole series, and where each step's window
// begins and ends in them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/functions/promql/matcher.h"
#include "engine/functions/promql/range_functions.h"
#include "engine/plan/promql/time_grid.h"
#include "engine/storage/series.h"
#include "engine/vectorized/promql/matrix.h"

namespace qe::promql::matrices {

struct WindowedSeries {
  const Labels* labels;
  std::span<const int64_t> times;
  const double* values;
  bool has_markers;
};

struct RangeVector {
  TimeGrid ends;
  int64_t range;
  std::vector<WindowedSeries> series;  // In the order of their labels.
  // What a subquery's series point into.
  std::unique_ptr<Matrix> matrix;
  std::vector<int64_t> times;
  std::vector<StoredSeriesPtr> stored;
};

RangeVector WindowsOver(const SeriesStorage& stored, std::span<const Matcher> matchers,
                        const TimeGrid& ends, int64_t range, ThreadPool& pool);
// `matrix` has the steps of `grid`.
RangeVector WindowsOver(Matrix matrix, const TimeGrid& grid, const TimeGrid& ends, int64_t range);

// The indexes of the series, with those that share their times together: a cutter then finds the
// windows once for them all.
std::vector<uint32_t> CuttingOrder(const RangeVector& windows);

// One series, cut into windows. A step's window is the samples [begins[step], ends[step]).
struct Cut {
  const RangeVector& windows;
  std::span<const int64_t> times;
  const double* values;
  const uint32_t* begins;
  const uint32_t* ends;
  // The previous series had the same times, so what was computed from them still holds.
  bool is_like_last;

  size_t steps() const { return windows.ends.count; }
  size_t SizeAt(size_t step) const { return ends[step] - begins[step]; }
  // Returns the step's window. The caller fills in `now` and the parameters.
  SampleWindow At(size_t step) const {
    return {times.subspan(begins[step], SizeAt(step)),
            {values + begins[step], SizeAt(step)},
            windows.ends[step] - windows.range,
            windows.ends[step]};
  }
};

// Cuts series into windows. Each thread needs its own, and a Cut is valid only until the next is
// made.
class WindowCutter {
 public:
  explicit WindowCutter(const RangeVector& windows) : windows_(windows) {}

  Cut WithMarkers(const WindowedSeries& series) { return CutOf(series.times, series.values); }
  // Throws if a window holds a sample that qe refuses.
  Cut WithoutMarkers(const WindowedSeries& series);

 private:
  Cut CutOf(std::span<const int64_t> times, const double* values);

  const RangeVector& windows_;
  const int64_t* known_times_ = nullptr;  // The times that begins_ and ends_ were computed for.
  std::vector<uint32_t> begins_;
  std::vector<uint32_t> ends_;
  std::vector<int64_t> times_;
  std::vector<double> values_;
};

}  // namespace qe::promql::matrices
