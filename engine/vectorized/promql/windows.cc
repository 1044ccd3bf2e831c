#include "engine/vectorized/promql/windows.h"

#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_map.h"

namespace qe::promql::matrices {
namespace {

// How many of `times` are no later than `time`.
size_t CountUpTo(std::span<const int64_t> times, int64_t time) {
  return std::ranges::upper_bound(times, time) - times.begin();
}

// The same for each step, plus `shift`. Edges only move forward, and mostly as far as last time.
void FindEdges(std::span<const int64_t> times, const TimeGrid& grid, int64_t shift,
               std::vector<uint32_t>& edges) {
  edges.resize(grid.count);
  size_t edge = CountUpTo(times, grid.start + shift);
  size_t stride = 0;
  for (size_t step = 0; step < grid.count; ++step) {
    const int64_t time = grid[step] + shift;
    const size_t last = edge;
    if (stride > 0 && edge + stride <= times.size() && times[edge + stride - 1] <= time)
      edge += stride;
    while (edge < times.size() && times[edge] <= time) ++edge;
    edges[step] = edge;
    stride = edge - last;
  }
}

}  // namespace

RangeVector WindowsOver(const SeriesStorage& stored, std::span<const Matcher> matchers,
                        const TimeGrid& ends, int64_t range, ThreadPool& pool) {
  RangeVector windows{ends, range};
  if (ends.count == 0) return windows;
  windows.stored = stored.Select(matchers, {ends.start - range + 1, ends[ends.count - 1]}, pool);
  for (const StoredSeriesPtr& series : windows.stored)
    windows.series.push_back(
        {&series->labels, *series->times, series->values.data(), series->has_markers});
  return windows;
}

RangeVector WindowsOver(Matrix matrix, const TimeGrid& grid, const TimeGrid& ends, int64_t range) {
  matrix.SortByLabels();
  RangeVector windows{ends, range, {}, std::make_unique<Matrix>(std::move(matrix))};
  windows.times.resize(grid.count);
  for (size_t step = 0; step < grid.count; ++step) windows.times[step] = grid[step];
  windows.series.reserve(windows.matrix->rows.size());
  for (const SeriesRow& row : windows.matrix->rows)
    windows.series.push_back({&row.labels, windows.times, row.cells, true});
  return windows;
}

std::vector<uint32_t> CuttingOrder(const RangeVector& windows) {
  std::vector<uint32_t> order(windows.series.size());
  std::iota(order.begin(), order.end(), 0);
  absl::flat_hash_map<const int64_t*, uint32_t> firsts;
  std::vector<uint32_t> first_alike(order.size());
  for (const uint32_t i : order)
    first_alike[i] = firsts.try_emplace(windows.series[i].times.data(), i).first->second;
  std::ranges::stable_sort(order, {}, [&](uint32_t i) { return first_alike[i]; });
  return order;
}

Cut WindowCutter::CutOf(std::span<const int64_t> times, const double* values) {
  const bool is_like_last = times.data() == known_times_ && !times.empty();
  if (!is_like_last) {
    FindEdges(times, windows_.ends, -windows_.range, begins_);
    FindEdges(times, windows_.ends, 0, ends_);
    known_times_ = times.data();
  }
  return {windows_, times, values, begins_.data(), ends_.data(), is_like_last};
}

Cut WindowCutter::WithoutMarkers(const WindowedSeries& series) {
  std::span<const int64_t> times = series.times;
  const double* values = series.values;
  if (series.has_markers) {
    const TimeGrid& grid = windows_.ends;
    const size_t begin = CountUpTo(times, grid.start - windows_.range);
    const size_t end = CountUpTo(times, grid[grid.count - 1]);
    const size_t count = std::count_if(values + begin, values + end, IsPresent);
    if (count < end - begin) {
      // Series tend to start and end together, and then what is left of their times agrees too.
      bool is_same = times_.size() == count;
      times_.resize(count);
      values_.resize(count);
      for (size_t i = begin, next = 0; next < count; ++i) {
        if (!IsPresent(values[i])) continue;
        is_same &= times_[next] == times[i];
        times_[next] = times[i];
        values_[next++] = values[i];
      }
      if (!is_same) known_times_ = nullptr;
      times = times_;
      values = values_.data();
    }
  }
  return CutOf(times, values);
}

}  // namespace qe::promql::matrices
