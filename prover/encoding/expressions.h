// Scalar expressions, as terms.
#pragma once

#include "prover/encoding/context.h"

namespace qe::prover {

Computed EncodeExpr(const ScalarExpr& expr, const InputCells& input);

// Whether a row passes. That is never NULL.
Computed EncodePredicate(const Predicate& predicate, const InputCells& input);

// The rows of a subplan, for that row of its owner.
Relation RowsFor(const Subplan& subplan, const InputCells& input);

// Computes the expressions of one row, and gathers their errors.
class RowEvaluator {
 public:
  explicit RowEvaluator(const InputCells& input) : input_(input) {}

  Cell Value(const ScalarExpr& expr);
  // The value as a key to group or sort by.
  Cell Key(const ScalarExpr& expr);
  Cells Keys(std::span<const SortKey> keys);
  Term Fails() const { return Any(input_.context.problem.z3(), errors_); }

 private:
  InputCells input_;
  Terms errors_;
};

}  // namespace qe::prover
