// A range vector, which is never materialized: it is whole series, and where each step's window
// begins and ends in them.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "engine/plan/promql/nodes.h"
#include "engine/storage/series_storage.h"
#include "engine/vectorized/promql/matrix.h"

namespace qe::promql::matrices {

// A series at a run of steps. Like a matrix, a range vector leaves out the steps at which a series
// has long had no sample, so it may list one several times.
struct WindowedSeries {
  const Labels* labels;
  std::span<const int64_t> times;
  const double* values;
  const int64_t* start_times;  // May be null.
  bool has_markers;
  bool has_histograms;
  StepRange steps;
};

struct RangeVector {
  TimeGrid ends;
  TimeRange range;
  std::vector<WindowedSeries> series;  // In the order of their labels.

  // What the series point into: the stored series, or else a subquery's result.
  std::vector<StoredSeriesPtr> stored;
  std::unique_ptr<Matrix> matrix;
  std::vector<int64_t> times;
  std::deque<TimeSeries> joined;  // The series that have several rows in the matrix.
};

// In these two, a run of steps ends at a gap of more than `slack` steps.
RangeVector WindowsOver(std::vector<StoredSeriesPtr> stored, const TimeGrid& ends,
                        const TimeRange& range, size_t slack);
// `matrix` has the steps of `grid`.
RangeVector WindowsOver(Matrix matrix, const TimeGrid& grid, const TimeGrid& ends, int64_t range,
                        size_t slack);

// The indexes of the series, with those that share their times together: a cutter then finds the
// windows once for them all.
std::vector<uint32_t> CuttingOrder(const RangeVector& windows);

// One series, cut into windows. The window at its run's i-th step is the samples
// [begins[i], ends[i]).
struct Cut {
  const TimeRange& range;
  TimeGrid grid;  // The ends of the windows.
  std::span<const int64_t> times;
  const double* values;
  const int64_t* start_times;
  const uint32_t* begins;
  const uint32_t* ends;
  // The previous series had the same times and steps, so what was computed from them still holds.
  bool is_like_last;

  size_t steps() const { return grid.count; }
  size_t SizeAt(size_t i) const { return ends[i] - begins[i]; }

  // The caller fills in `now` and the parameters.
  SampleWindow At(size_t i) const {
    SampleWindow window{times.subspan(begins[i], SizeAt(i)),
                        {values + begins[i], SizeAt(i)},
                        {},
                        grid[i] - range.range,
                        grid[i],
                        range.extension};
    if (start_times != nullptr) window.start_times = {start_times + begins[i], SizeAt(i)};
    return window;
  }
};

// Cuts series into windows, and takes out their staleness markers unless the range sees those. Each
// thread needs its own, and a Cut is valid only until the next is made.
class WindowCutter {
 public:
  explicit WindowCutter(const RangeVector& windows) : windows_(windows) {}

  Cut CutOf(WindowedSeries series);

 private:
  void RemoveMarkers(WindowedSeries& series, const TimeGrid& grid);

  const RangeVector& windows_;
  // What begins_ and ends_ were computed for.
  std::span<const int64_t> known_times_;
  StepRange known_steps_;
  std::vector<uint32_t> begins_;
  std::vector<uint32_t> ends_;
  TimeSeries unmarked_;
};

}  // namespace qe::promql::matrices
