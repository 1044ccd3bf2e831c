// One operator at the steps of one grid, and the function that each kind of operator has.
#pragma once

#include "engine/plan/promql/contracts.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/promql/matrix.h"
#include "engine/vectorized/promql/windows.h"

namespace qe::promql::matrices {

// Some steps of one group. The members, which are in order, include all that reach into them.
struct Tile {
  size_t group;
  StepRange steps;
  std::span<const SeriesRow* const> members;
};

class Evaluation {
 public:
  // Runs the operator's subplans.
  Evaluation(const PhysicalOperator& op, TimeGrid grid, vectorized::Execution& execution,
             Byproducts& byproducts);

  // Computes the operator's result, as an instant vector or as a range vector.
  Matrix Vectors() const;
  RangeVector Windows() const;

  Evaluation Below(const TimeGrid& grid, size_t side = 0) const {
    return {op_.inputs[side], grid, execution_, byproducts_};
  }
  Matrix Input(size_t side = 0) const { return Below(grid_, side).Vectors(); }
  Matrix NewMatrix() const { return Matrix(span()); }
  // Enters the operator's result in the profile, if there is one.
  void Count(const Matrix& result) const;
  // Each argument's value at each step.
  std::vector<std::vector<double>> Arguments() const;

  // Calls `work` for each index, on all threads. `cells` estimates how many cells one call handles.
  void ForEach(size_t count, size_t cells,
               absl::FunctionRef<void(size_t index, size_t worker)> work) const;
  // The same for each group and each run of steps, which is short enough to stay in the cache.
  void ForEachTile(std::span<const RowGroup> groups,
                   absl::FunctionRef<void(const Tile&)> work) const;

  const Operator& logical() const { return *op_.logical; }
  physical::StepKernel kernel() const { return std::get<physical::OverSteps>(op_.method).kernel; }
  Span span() const { return logical().span(); }
  const TimeGrid& grid() const { return grid_; }
  size_t steps() const { return grid_.count; }
  vectorized::Execution& execution() const { return execution_; }
  Byproducts& byproducts() const { return byproducts_; }
  Annotations& annotations() const { return byproducts_.annotations; }
  // The longest gap, in steps, that does not end a row. The verifier's small vectors shorten it.
  size_t slack() const { return std::min<size_t>(execution_.settings.vector_size, 64); }
  // For each step: its time in seconds, and then each subplan's value.
  const std::vector<std::vector<double>>& scalars() const { return scalars_; }

 private:
  RangeVector Select(const TimeRange& range) const;

  const PhysicalOperator& op_;
  TimeGrid grid_;
  vectorized::Execution& execution_;
  Byproducts& byproducts_;
  Charge held_;  // For the scalars, and the few arrays of that size that an operator works in.
  std::vector<std::vector<double>> scalars_;
};

// expressions.cc
Matrix Run(const Project& project, const Evaluation& evaluation);
Matrix Run(const Filter& filter, const Evaluation& evaluation);
Matrix Run(const Sort& sort, const Evaluation& evaluation);
Matrix Run(const VectorFromScalar&, const Evaluation& evaluation);
// Drops or marks each row's metric name, and normalizes the matrix.
void Rename(Matrix& matrix, Naming naming, const Evaluation& evaluation);

// selection.cc
// Returns a row for each series of `windows`, whose cells `compute` must write.
Matrix FromWindows(
    const RangeVector& windows, const Evaluation& evaluation,
    absl::FunctionRef<void(const WindowedSeries& series, size_t worker, double* out)> compute);
Matrix InstantsOf(const RangeVector& windows, const TimeRange& range, const Evaluation& evaluation);
// range_aggregate.cc
Matrix Run(const RangeAggregate& aggregate, const Evaluation& evaluation);
// aggregate.cc
Matrix Run(const GroupAggregate& aggregate, const Evaluation& evaluation);
Matrix Run(const CountValues& count, const Evaluation& evaluation);
Matrix Run(const Absent& absent, const Evaluation& evaluation);
// limit.cc
Matrix Run(const GroupLimit& limit, const Evaluation& evaluation);
Matrix Run(const SeriesSample& sample, const Evaluation& evaluation);
// histogram.cc
Matrix Run(const Histogram& histogram, const Evaluation& evaluation);
Matrix Run(const OfHistogram& of, const Evaluation& evaluation);

// binary_op.cc, set_op.cc and info.cc
Matrix Run(const BinaryOp& op, const Evaluation& evaluation);
Matrix Run(const VectorSetOp& op, const Evaluation& evaluation);
Matrix Run(const InfoEnrich& info, const Evaluation& evaluation);

}  // namespace qe::promql::matrices
