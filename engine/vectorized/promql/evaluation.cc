#include "engine/vectorized/promql/evaluation.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "absl/container/flat_hash_set.h"

#include "engine/base/overloaded.h"
#include "engine/types/metric_text.h"

namespace qe::promql::matrices {
namespace {

constexpr size_t kMaxTileSteps = 256;

void AddToProfile(const Operator& op, size_t series, Profile* counts) {
  if (counts == nullptr) return;
  OperatorProfile& counted = counts->operators[&op];
  ++counted.runs;
  counted.rows += series;
}

size_t SeriesIn(const Matrix& matrix) {
  absl::flat_hash_set<absl::string_view> all;
  for (const SeriesRow& row : matrix.rows) all.insert(row.labels.bytes());
  return all.size();
}

size_t SeriesIn(const RangeVector& windows) {
  absl::flat_hash_set<const Labels*> all;
  for (const WindowedSeries& series : windows.series) all.insert(series.labels);
  return all.size();
}

std::vector<double> ScalarOf(Matrix matrix, size_t steps) {
  matrix.DropHistograms();
  std::vector<double> values(steps, NoSample());
  for (const SeriesRow& row : matrix.rows) {
    for (size_t step = row.steps.begin; step < row.steps.end; ++step) {
      if (IsPresent(row[step])) values[step] = IsPresent(values[step]) ? NAN : row[step];
    }
  }
  std::ranges::replace_if(values, IsStale, NAN);
  return values;
}

}  // namespace

Evaluation::Evaluation(const PhysicalOperator& op, TimeGrid grid, vectorized::Execution& execution,
                       Byproducts& byproducts)
    : op_(op),
      grid_(grid),
      execution_(execution),
      byproducts_(byproducts),
      held_((2 + op.subplans.size()) * grid.count * sizeof(double)) {
  std::vector<double>& seconds = scalars_.emplace_back(grid.count);
  for (size_t step = 0; step < grid.count; ++step) seconds[step] = SecondsOf(grid[step]);
  for (const PhysicalSubplan& subplan : op.subplans) {
    scalars_.push_back(
        ScalarOf(Evaluation(subplan.root, grid, execution, byproducts).Vectors(), grid.count));
  }
}

Matrix Evaluation::Vectors() const {
  const auto run = [&](const auto& node) -> Matrix {
    if constexpr (requires { Run(node, *this); }) return Run(node, *this);
    FailInvariant("the operator gives an instant vector");
  };
  const auto run_own = Overloaded{
      run,
      [&](const TimeRange& range) { return InstantsOf(Select(range), range, *this); },
      [&](const TimeShift& shift) { return Below(shift.GridUnder(grid_)).Vectors(); },
  };
  const auto* own = logical().As<Promql>();
  Matrix matrix = own != nullptr ? std::visit(run_own, own->node->payload)
                                 : std::visit(run, logical().payload());
  Count(matrix);
  return matrix;
}

RangeVector Evaluation::Windows() const {
  const auto windows_of = [&] {
    if (const auto* range = As<TimeRange>(logical())) return Select(*range);
    if (const auto* shift = As<TimeShift>(logical()))
      return Below(shift->GridUnder(grid_)).Windows();
    const PromqlSubquery& subquery = *As<PromqlSubquery>(logical());
    const TimeGrid inner = subquery.GridUnder(grid_, span());
    return WindowsOver(Below(inner).Vectors(), inner, grid_, subquery.range, slack());
  };
  RangeVector windows = windows_of();
  if (execution_.counts != nullptr) AddToProfile(logical(), SeriesIn(windows), execution_.counts);
  return windows;
}

RangeVector Evaluation::Select(const TimeRange& range) const {
  const Operator& scan = *logical().input();
  std::vector<StoredSeriesPtr> stored;
  if (grid_.count > 0) {
    const TimeSpan span{grid_.start - range.reach_back() + 1,
                        grid_[grid_.count - 1] + range.reach_ahead()};
    stored =
        execution_.tables.series->Select(As<SeriesScan>(scan)->matchers, span, execution_.pool);
  }
  for (const StoredSeriesPtr& series : stored) {
    if (!series->histograms.empty()) byproducts_.histograms.KeepOwner(series);
  }
  RangeVector windows = WindowsOver(std::move(stored), grid_, range, slack());
  if (execution_.counts != nullptr) AddToProfile(scan, SeriesIn(windows), execution_.counts);
  return windows;
}

void Evaluation::Count(const Matrix& result) const {
  if (execution_.counts != nullptr) AddToProfile(logical(), SeriesIn(result), execution_.counts);
}

void Evaluation::ForEach(size_t count, size_t cells,
                         absl::FunctionRef<void(size_t, size_t)> work) const {
  // Labels, and setting a kernel up, take about as long as so many cells.
  constexpr size_t kOverhead = 16;
  const size_t each = std::max<size_t>(execution_.settings.morsel_size / (cells + kOverhead), 1);
  execution_.pool.ForEach((count + each - 1) / each, [&](size_t morsel, size_t worker) {
    for (size_t index = morsel * each; index < std::min(count, (morsel + 1) * each); ++index)
      work(index, worker);
  });
}

void Evaluation::ForEachTile(std::span<const RowGroup> groups,
                             absl::FunctionRef<void(const Tile&)> work) const {
  if (groups.empty()) return;
  const size_t width = std::min(execution_.settings.vector_size, kMaxTileSteps);
  std::vector<Tile> tiles;
  std::deque<RowList> subsets;
  size_t cells = 0;
  for (size_t index = 0; index < groups.size(); ++index) {
    const auto& [key, steps, members] = groups[index];
    const size_t first_tile = tiles.size();
    for (size_t begin = steps.begin; begin < steps.end; begin += width)
      tiles.push_back({index, steps.Within({begin, begin + width}), members});
    size_t own_cells = 0;
    for (const SeriesRow* member : members) own_cells += member->steps.size();
    cells += own_cells;
    if (2 * own_cells > members.size() * steps.size()) continue;

    // Most members reach into few of the tiles, so each tile lists its own.
    const size_t first_subset = subsets.size();
    subsets.resize(first_subset + tiles.size() - first_tile);
    for (const SeriesRow* member : members) {
      const size_t last = (member->steps.end - 1 - steps.begin) / width;
      for (size_t i = (member->steps.begin - steps.begin) / width; i <= last; ++i)
        subsets[first_subset + i].push_back(member);
    }
    for (size_t i = 0; first_tile + i < tiles.size(); ++i)
      tiles[first_tile + i].members = subsets[first_subset + i];
  }
  ForEach(tiles.size(), cells / tiles.size(), [&](size_t index, size_t) { work(tiles[index]); });
}

}  // namespace qe::promql::matrices
