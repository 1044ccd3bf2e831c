#include "engine/vectorized/promql/executor.h"

#include <algorithm>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

using Type = PromqlResult::Type;

constexpr size_t kSampleBytes = sizeof(int64_t) + sizeof(double);

std::vector<TimeSeries> SeriesOf(Matrix matrix, const Evaluation& evaluation) {
  // The result is the caller's, and is counted only while it is made.
  const Charge held(matrix.rows.size() * (sizeof(TimeSeries) + matrix.steps() * kSampleBytes));
  std::vector<TimeSeries> all(matrix.rows.size());
  evaluation.ForEach(all.size(), matrix.steps(), [&](size_t index, size_t) {
    SeriesRow& row = matrix.rows[index];
    const size_t count = std::ranges::count_if(matrix.CellsOf(row), IsPresent);
    TimeSeries series{std::move(row.labels), std::vector<int64_t>(count),
                      std::vector<double>(count)};
    for (size_t step = 0, next = 0; next < count; ++step) {
      series.times[next] = evaluation.grid()[step];
      series.values[next] = row.cells[step];
      next += IsPresent(row.cells[step]) ? 1 : 0;
    }
    all[index] = std::move(series);
  });
  return all;
}

// Returns the series of a range vector that has only one step.
std::vector<TimeSeries> SeriesOf(const RangeVector& windows) {
  std::vector<TimeSeries> all;
  Charge held;
  WindowCutter cutter(windows);
  for (const WindowedSeries& series : windows.series) {
    const Cut cut = cutter.WithoutMarkers(series);
    const SampleWindow window = cut.At(0);
    if (window.times.empty()) continue;
    held.Add(window.times.size() * kSampleBytes);
    all.push_back({*series.labels,
                   {window.times.begin(), window.times.end()},
                   {window.values.begin(), window.values.end()}});
  }
  return all;
}

PromqlResult Answer(const Request& request, const Evaluation& evaluation) {
  const Operator& root = evaluation.logical();
  const bool is_scalar = root.inputs().empty();
  if (is_scalar && ArgumentsOf(root)[0].type() == kVarchar) {
    return {Type::kString,
            {{{}, {evaluation.grid().start}}},
            ArgumentsOf(root)[0].AsLiteral()->string()};
  }
  if (!is_scalar && root.input()->properties().kind == ResultKind::kRangeVector)
    return {Type::kMatrix, SeriesOf(evaluation.Below(evaluation.grid()).Windows())};
  Matrix matrix = is_scalar ? Run(VectorFromScalar{}, evaluation) : evaluation.Input();
  if (request.is_range()) matrix.SortByLabels();
  const Type instant = is_scalar ? Type::kScalar : Type::kVector;
  return {request.is_range() ? Type::kMatrix : instant, SeriesOf(std::move(matrix), evaluation)};
}

}  // namespace
}  // namespace qe::promql::matrices

namespace qe {

PromqlResult ExecutePromql(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                           VectorSettings settings, Profile* counts) {
  const promql::Request& request = *promql::As<promql::Request>(*root.logical);
  const std::map<const Subplan*, vectorized::PreparedSubplan> none;
  vectorized::Execution execution{tables, pool, settings, none, counts};
  promql::Annotations annotations;
  Annotate(request, annotations);
  PromqlResult result = promql::matrices::Answer(
      request, {root, request.GridOver(*tables.series->schema()), execution, annotations});
  if (counts != nullptr) counts->operators[root.logical.get()] = {1, result.series.size()};
  result.warnings = annotations.Warnings();
  result.infos = annotations.Infos();
  return result;
}

}  // namespace qe
