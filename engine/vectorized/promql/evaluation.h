// One operator at the steps of one grid, and the function that each kind of operator has.
#pragma once

#include "engine/plan/promql/contracts.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/promql/matrix.h"
#include "engine/vectorized/promql/windows.h"

namespace qe::promql::matrices {

struct StepRange {
  size_t begin;
  size_t end;

  size_t size() const { return end - begin; }
};

class Evaluation {
 public:
  // Runs the operator's subplans.
  Evaluation(const PhysicalOperator& op, TimeGrid grid, vectorized::Execution& execution,
             Annotations& annotations);

  // Computes the operator's result, as an instant vector or as a range vector.
  Matrix Vectors() const;
  RangeVector Windows() const;

  Evaluation Below(const TimeGrid& grid, size_t side = 0) const {
    return {op_.inputs[side], grid, execution_, annotations_};
  }
  Matrix Input(size_t side = 0) const { return Below(grid_, side).Vectors(); }
  Matrix NewBlock() const { return {grid_.count, span()}; }
  // Each argument's value at each step.
  std::vector<std::vector<double>> Arguments() const;

  // Calls `work` for each index, on all threads. `cells` estimates how many cells one call handles.
  void ForEach(size_t count, size_t cells,
               absl::FunctionRef<void(size_t index, size_t worker)> work) const;
  // The same for each group and each run of steps, which is short enough to stay in the cache.
  void ForEachTile(std::span<const RowGroup> groups,
                   absl::FunctionRef<void(size_t group, StepRange steps)> work) const;

  const Operator& logical() const { return *op_.logical; }
  physical::StepKernel kernel() const { return std::get<physical::OverSteps>(op_.method).kernel; }
  Span span() const { return logical().span(); }
  const TimeGrid& grid() const { return grid_; }
  size_t steps() const { return grid_.count; }
  vectorized::Execution& execution() const { return execution_; }
  Annotations& annotations() const { return annotations_; }
  // For each step: its time in seconds, and then each subplan's value.
  const std::vector<std::vector<double>>& scalars() const { return scalars_; }

 private:
  void Count(const Operator& op, size_t series) const;
  RangeVector Select(int64_t range) const;

  const PhysicalOperator& op_;
  TimeGrid grid_;
  vectorized::Execution& execution_;
  Annotations& annotations_;
  Charge held_;  // For the scalars, and the few arrays of that size that an operator works in.
  std::vector<std::vector<double>> scalars_;
};

// expressions.cc
Matrix Run(const Project& project, const Evaluation& evaluation);
Matrix Run(const Filter& filter, const Evaluation& evaluation);
Matrix Run(const Sort& sort, const Evaluation& evaluation);
Matrix Run(const VectorFromScalar&, const Evaluation& evaluation);
// selection.cc
Matrix Newest(const RangeVector& windows, TimeRange::Kind kind, const Evaluation& evaluation);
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
// binary_op.cc, set_op.cc and info.cc
Matrix Run(const BinaryOp& op, const Evaluation& evaluation);
Matrix Run(const VectorSetOp& op, const Evaluation& evaluation);
Matrix Run(const InfoEnrich& info, const Evaluation& evaluation);

}  // namespace qe::promql::matrices
