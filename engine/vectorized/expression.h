// A scalar expression, compiled to run on batches. It has no state, so threads share it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/batch.h"

namespace qe::vectorized {

class Expression {
 public:
  Expression(DataType type, Facts facts) : type_(type), facts_(facts) {}
  virtual ~Expression() = default;
  Expression(const Expression&) = delete;
  Expression& operator=(const Expression&) = delete;

  DataType type() const { return type_; }
  const Facts& facts() const { return facts_; }
  // How every vector that it gives is held: the narrowest form that its proven range allows.
  Representation representation() const { return RepresentationOf(type_, facts_.range); }

  Vector Evaluate(Batch& batch) const {
    return Flattened(Operand(batch), batch.rows(), batch.arena());
  }
  // The same, except that the vector may be constant.
  virtual Vector Operand(Batch& batch) const = 0;

 private:
  DataType type_;
  Facts facts_;
};

using ExpressionPtr = std::unique_ptr<const Expression>;
using Expressions = std::vector<ExpressionPtr>;

struct Execution;

// The operator that evaluates an expression, and the run that it is a part of.
struct Site {
  const Operator& owner;
  const Execution& execution;
};

// In PromQL a batch's rows are steps, and what varies with the step alone is read as a column too:
// first the time, and then the value of each of the owner's subplans.
inline constexpr uint32_t kFirstStepScalar = 3;
inline size_t IndexOfStepScalar(ColumnId column) {
  return static_cast<uint32_t>(column) - kFirstStepScalar;
}

ExpressionPtr Compile(const ScalarExpr& expr, Site site);
Expressions CompileEach(std::span<const ScalarExpr> exprs, Site site);

// A vector for each expression, in the batch's arena.
std::span<Vector> EvaluateEach(const Expressions& expressions, Batch& batch);
// The same, for an operator that passes no row on before it has seen them all. The errors of
// `before` count too, and win within a row.
std::span<Vector> EvaluateOrRaise(const Expressions& expressions, Batch& batch,
                                  std::span<const Vector> before = {});

std::vector<Representation> RepresentationsOf(const Expressions& expressions);

}  // namespace qe::vectorized
