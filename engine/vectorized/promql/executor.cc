#include "engine/vectorized/promql/executor.h"

#include <algorithm>

#include "engine/functions/promql/growth.h"
#include "engine/plan/properties/properties.h"
#include "engine/vectorized/promql/evaluation.h"

namespace qe::promql::matrices {
namespace {

using Type = PromqlResult::Type;

constexpr size_t kSampleBytes = sizeof(int64_t) + sizeof(double);

void TakeShareInHistograms(TimeSeries& series) {
  for (const double value : series.values) {
    if (IsHistogram(value)) series.histograms.push_back(HistogramIn(value).shared_from_this());
  }
}

// A range query's series are in the order of their labels, and an instant query's in that of the
// rows.
std::vector<TimeSeries> AnswerOf(Matrix matrix, bool is_range, const Evaluation& evaluation) {
  std::vector<std::span<const SeriesRow>> by_series;
  if (is_range) by_series = matrix.BySeries();
  size_t cells = 0;
  for (const SeriesRow& row : matrix.rows) {
    if (!is_range) by_series.emplace_back(&row, 1);
    cells += row.steps.size();
  }
  // The result is the caller's, and is counted only while it is made.
  const Charge held(by_series.size() * sizeof(TimeSeries) + cells * kSampleBytes);
  std::vector<TimeSeries> all(by_series.size());
  evaluation.ForEach(all.size(), evaluation.steps(), [&](size_t index, size_t) {
    all[index] = SeriesOf(by_series[index], evaluation.grid());
    if (matrix.may_have_histograms) TakeShareInHistograms(all[index]);
  });
  return all;
}

// Returns the series of a range vector that has only one step.
std::vector<TimeSeries> AnswerOf(const RangeVector& windows, Byproducts& byproducts) {
  std::vector<TimeSeries> all;
  Charge held;
  WindowCutter cutter(windows);
  for (const WindowedSeries& series : windows.series) {
    const SampleWindow window = cutter.CutOf(series).At(0);
    held.Add(window.size() * kSampleBytes);
    if (window.extension == Extension::kNone) {
      TakeShareInHistograms(
          all.emplace_back(TimeSeries{*series.labels,
                                      {window.times.begin(), window.times.end()},
                                      {window.values.begin(), window.values.end()}}));
    } else {
      all.push_back(WithEdges(window, {byproducts, *series.labels, Position()}));
    }
    if (all.back().times.empty()) all.pop_back();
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
  if (!is_scalar && root.input()->properties().kind == ResultKind::kRangeVector) {
    return {Type::kMatrix,
            AnswerOf(evaluation.Below(evaluation.grid()).Windows(), evaluation.byproducts())};
  }
  Matrix matrix = is_scalar ? Run(VectorFromScalar{}, evaluation) : evaluation.Input();
  const Type instant = is_scalar ? Type::kScalar : Type::kVector;
  return {request.is_range() ? Type::kMatrix : instant,
          AnswerOf(std::move(matrix), request.is_range(), evaluation)};
}

}  // namespace
}  // namespace qe::promql::matrices

namespace qe {

PromqlResult ExecutePromql(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                           VectorSettings settings, Profile* counts) {
  const promql::Request& request = *promql::As<promql::Request>(*root.logical);
  const std::map<const Subplan*, vectorized::PreparedSubplan> none;
  vectorized::Execution execution{tables, pool, settings, none, counts};
  promql::Byproducts byproducts;
  promql::Annotations& annotations = byproducts.annotations;
  Annotate(request, annotations);
  PromqlResult result = promql::matrices::Answer(
      request, {root, request.GridOver(*tables.series->schema()), execution, byproducts});
  if (counts != nullptr) counts->operators[root.logical.get()] = {1, result.series.size()};
  result.warnings = annotations.Warnings();
  result.infos = annotations.Infos();
  return result;
}

}  // namespace qe
