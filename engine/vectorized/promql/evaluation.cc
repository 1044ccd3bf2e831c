#include "engine/vectorized/promql/evaluation.h"

#include <algorithm>
#include <cmath>

#include "engine/base/overloaded.h"

namespace qe::promql::matrices {
namespace {

constexpr size_t kMaxTileSteps = 256;

std::vector<double> ScalarOf(const Matrix& matrix) {
  std::vector<double> values(matrix.steps(), NoSample());
  for (const SeriesRow& row : matrix.rows) {
    for (size_t step = 0; step < values.size(); ++step) {
      if (IsPresent(row.cells[step]))
        values[step] = IsPresent(values[step]) ? NAN : row.cells[step];
    }
  }
  std::ranges::replace_if(values, IsStale, NAN);
  return values;
}

}  // namespace

Evaluation::Evaluation(const PhysicalOperator& op, TimeGrid grid, vectorized::Execution& execution,
                       Annotations& annotations)
    : op_(op),
      grid_(grid),
      execution_(execution),
      annotations_(annotations),
      held_((2 + op.subplans.size()) * grid.count * sizeof(double)) {
  std::vector<double>& seconds = scalars_.emplace_back(grid.count);
  for (size_t step = 0; step < grid.count; ++step) seconds[step] = SecondsOf(grid[step]);
  for (const PhysicalSubplan& subplan : op.subplans)
    scalars_.push_back(ScalarOf(Evaluation(subplan.root, grid, execution, annotations).Vectors()));
}

Matrix Evaluation::Vectors() const {
  const auto run = [&](const auto& node) -> Matrix {
    if constexpr (requires { Run(node, *this); }) return Run(node, *this);
    FailInvariant("the operator gives an instant vector");
  };
  const auto run_own = Overloaded{
      run,
      [&](const TimeRange& range) { return Newest(Select(range.range), range.kind, *this); },
      [&](const TimeShift& shift) { return Below(shift.GridUnder(grid_)).Vectors(); },
  };
  const auto* own = logical().As<Promql>();
  Matrix matrix = own != nullptr ? std::visit(run_own, own->node->payload)
                                 : std::visit(run, logical().payload());
  Count(logical(), matrix.rows.size());
  return matrix;
}

RangeVector Evaluation::Windows() const {
  const auto windows_of = [&] {
    if (const auto* range = As<TimeRange>(logical())) return Select(range->range);
    if (const auto* shift = As<TimeShift>(logical()))
      return Below(shift->GridUnder(grid_)).Windows();
    const PromqlSubquery& subquery = *As<PromqlSubquery>(logical());
    const TimeGrid inner = subquery.GridUnder(grid_, span());
    return WindowsOver(Below(inner).Vectors(), inner, grid_, subquery.range);
  };
  RangeVector windows = windows_of();
  Count(logical(), windows.series.size());
  return windows;
}

RangeVector Evaluation::Select(int64_t range) const {
  RangeVector windows =
      WindowsOver(*execution_.tables.series, As<SeriesScan>(*logical().input())->matchers, grid_,
                  range, execution_.pool);
  Count(*logical().input(), windows.series.size());
  return windows;
}

void Evaluation::Count(const Operator& op, size_t series) const {
  if (execution_.counts == nullptr) return;
  OperatorProfile& counted = execution_.counts->operators[&op];
  ++counted.runs;
  counted.rows += series;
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
                             absl::FunctionRef<void(size_t, StepRange)> work) const {
  if (groups.empty()) return;
  const size_t width = std::min({execution_.settings.vector_size, kMaxTileSteps, steps()});
  const size_t tiles = (steps() + width - 1) / width;
  size_t members = 0;
  for (const RowGroup& group : groups) members += group.members.size();
  ForEach(groups.size() * tiles, members / groups.size() * width, [&](size_t index, size_t) {
    const size_t begin = index % tiles * width;
    work(index / tiles, {begin, std::min(begin + width, steps())});
  });
}

}  // namespace qe::promql::matrices
