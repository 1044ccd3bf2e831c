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

// How many steps of the grid are earlier than `time`.
size_t StepsBefore(const TimeGrid& grid, int64_t time) {
  if (time <= grid.start) return 0;
  if (grid.step == 0) return grid.count;
  return std::min<size_t>((time - grid.start + grid.step - 1) / grid.step, grid.count);
}

// Adds the series once for each run of steps whose windows may have a sample.
void AddRuns(WindowedSeries series, size_t slack, RangeVector& windows) {
  const TimeGrid& grid = windows.ends;
  if (grid.count == 0) return;
  const int64_t back = windows.range.reach_back();
  const int64_t ahead = windows.range.reach_ahead();
  std::span<const int64_t> times = series.times;
  if (times.back() > grid[grid.count - 1] + ahead)
    times = times.first(CountUpTo(times, grid[grid.count - 1] + ahead));
  if (!times.empty() && times[0] <= grid.start - back)
    times = times.subspan(CountUpTo(times, grid.start - back));
  const auto steps_seeing = [&](std::span<const int64_t> some) {
    return StepRange{StepsBefore(grid, some[0] - ahead), StepsBefore(grid, some.back() + back)};
  };

  // With enough samples for its steps, a series is not worth searching for gaps.
  const bool is_dense = !times.empty() && 8 * steps_seeing(times).size() <= slack * times.size();
  const int64_t longest_gap = back + ahead + static_cast<int64_t>(slack) * grid.step;
  while (!times.empty()) {
    size_t count = is_dense ? times.size() : 1;
    while (count < times.size() && times[count] - times[count - 1] <= longest_gap) ++count;
    series.steps = steps_seeing(times.first(count));
    if (!series.steps.empty()) windows.series.push_back(series);
    times = times.subspan(count);
  }
}

}  // namespace

RangeVector WindowsOver(std::vector<StoredSeriesPtr> stored, const TimeGrid& ends,
                        const TimeRange& range, size_t slack) {
  RangeVector windows{ends, range, {}, std::move(stored)};
  windows.series.reserve(windows.stored.size());
  for (const StoredSeriesPtr& series : windows.stored) {
    AddRuns({&series->labels, *series->times, series->values.data(),
             series->start_times.empty() ? nullptr : series->start_times.data(),
             series->has_markers, !series->histograms.empty()},
            slack, windows);
  }
  return windows;
}

RangeVector WindowsOver(Matrix matrix, const TimeGrid& grid, const TimeGrid& ends, int64_t range,
                        size_t slack) {
  RangeVector windows{ends, {TimeRange::Kind::kRange, range}};
  windows.matrix = std::make_unique<Matrix>(std::move(matrix));
  windows.times.resize(grid.count);
  for (size_t step = 0; step < grid.count; ++step) windows.times[step] = grid[step];
  for (const std::span<const SeriesRow> rows : windows.matrix->BySeries()) {
    const SeriesRow& row = rows[0];
    WindowedSeries series{
        .labels = &row.labels,
        .times = std::span(windows.times).subspan(row.steps.begin, row.steps.size()),
        .values = row.cells,
        .has_markers = true,
        .has_histograms = windows.matrix->may_have_histograms};
    if (rows.size() > 1) {
      const TimeSeries& joined = windows.joined.emplace_back(SeriesOf(rows, grid));
      series.times = joined.times;
      series.values = joined.values.data();
    }
    AddRuns(series, slack, windows);
  }
  return windows;
}

std::vector<uint32_t> CuttingOrder(const RangeVector& windows) {
  std::vector<uint32_t> order(windows.series.size());
  std::iota(order.begin(), order.end(), 0);
  absl::flat_hash_map<std::pair<const int64_t*, size_t>, uint32_t> firsts;
  std::vector<uint32_t> first_alike(order.size());
  for (const uint32_t i : order) {
    const WindowedSeries& series = windows.series[i];
    first_alike[i] = firsts.try_emplace({series.times.data(), series.steps.end}, i).first->second;
  }
  std::ranges::stable_sort(order, {}, [&](uint32_t i) { return first_alike[i]; });
  return order;
}

Cut WindowCutter::CutOf(WindowedSeries series) {
  const TimeRange& range = windows_.range;
  const TimeGrid grid{windows_.ends[series.steps.begin], windows_.ends.step, series.steps.size()};
  if (series.has_markers && !range.sees_markers()) RemoveMarkers(series, grid);

  const bool is_like_last = series.times.data() == known_times_.data() &&
                            series.times.size() == known_times_.size() &&
                            series.steps == known_steps_ && !series.times.empty();
  if (!is_like_last) {
    FindEdges(series.times, grid, -range.reach_back(), begins_);
    FindEdges(series.times, grid, range.reach_ahead(), ends_);
    known_times_ = series.times;
    known_steps_ = series.steps;
  }
  return {range,          grid,         series.times, series.values, series.start_times,
          begins_.data(), ends_.data(), is_like_last};
}

void WindowCutter::RemoveMarkers(WindowedSeries& series, const TimeGrid& grid) {
  const size_t begin = CountUpTo(series.times, grid.start - windows_.range.reach_back());
  const size_t end = CountUpTo(series.times, grid[grid.count - 1] + windows_.range.reach_ahead());
  const size_t count = std::count_if(series.values + begin, series.values + end, IsPresent);
  if (count == end - begin) return;

  // Series tend to start and end together, and then what is left of their times agrees too.
  bool is_same = unmarked_.times.size() == count;
  unmarked_.times.resize(count);
  unmarked_.values.resize(count);
  if (series.start_times != nullptr) unmarked_.start_times.resize(count);
  for (size_t i = begin, next = 0; next < count; ++i) {
    if (!IsPresent(series.values[i])) continue;
    is_same &= unmarked_.times[next] == series.times[i];
    unmarked_.times[next] = series.times[i];
    if (series.start_times != nullptr) unmarked_.start_times[next] = series.start_times[i];
    unmarked_.values[next++] = series.values[i];
  }
  if (!is_same) known_times_ = {};
  series.times = unmarked_.times;
  series.values = unmarked_.values.data();
  if (series.start_times != nullptr) series.start_times = unmarked_.start_times.data();
}

}  // namespace qe::promql::matrices
