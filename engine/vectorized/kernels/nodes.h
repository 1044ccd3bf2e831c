// The kernel for each kind of expression node, over arguments that are compiled already.
#pragma once

#include <utility>

#include "engine/vectorized/execution.h"
#include "engine/vectorized/expression.h"

namespace qe::vectorized {

struct Node {
  const ScalarExpr& expr;
  Facts facts;

  Representation representation() const { return RepresentationOf(expr.type(), facts.range); }
};

// An expression from a function of the form Vector(Batch&).
template <typename Kernel>
ExpressionPtr MakeExpression(const Node& node, Kernel kernel) {
  class Compiled final : public Expression {
   public:
    Compiled(const Node& node, Kernel kernel)
        : Expression(node.expr.type(), node.facts), kernel_(std::move(kernel)) {}
    Vector Operand(Batch& batch) const override { return kernel_(batch); }

   private:
    Kernel kernel_;
  };
  return ExpressionPtr(new Compiled(node, std::move(kernel)));
}

// expression.cc
ExpressionPtr MakeConstant(const Node& node, Value value);

// calls.cc
ExpressionPtr MakeCall(const Node& node, const Function& function, Expressions args);
// lambdas.cc
ExpressionPtr MakeItemLoop(const Node& node, const expr::ForEachItem& each, Expressions args,
                           const Execution& execution);
// like.cc
bool IsPlainLike(const ScalarExpr& call);
ExpressionPtr MakePlainLike(const Node& node, ExpressionPtr text);
// comparisons.cc
ExpressionPtr MakeComparison(const Node& node, CompareOp op, Expressions args);
// PromQL's, whose operands are never NULL.
ExpressionPtr MakeFloatComparison(const Node& node, CompareOp op, Expressions args);
ExpressionPtr MakeDistinctTest(const Node& node, bool negated, Expressions args);
// The OR of the first argument's comparisons with each of the others.
ExpressionPtr MakeAnyComparison(const Node& node, CompareOp op, Expressions args);
ExpressionPtr MakeMembership(const Node& node, Expressions args, VectorSettings settings);
// `members` are at least one, of the operand's scale, and within `range`. They must outlive it.
ExpressionPtr MakeSetMembership(const Node& node, ExpressionPtr operand, const FlatColumn& members,
                                Range range, const Threads& threads);

// dictionary.cc
ExpressionPtr OverDictionary(const ScalarExpr& expr, ExpressionPtr compiled,
                             VectorSettings settings);
// subqueries.cc
ExpressionPtr MakeSubquery(const Node& node, const expr::Subquery& subquery, Expressions args,
                           Site site);
// logic.cc
ExpressionPtr MakeConnective(const Node& node, bool decisive, Expressions args);
ExpressionPtr MakeNot(const Node& node, ExpressionPtr operand);
ExpressionPtr MakeNullTest(const Node& node, bool negated, ExpressionPtr operand);
ExpressionPtr MakeFailureTest(const Node& node, ExpressionPtr operand);
// branches.cc
ExpressionPtr MakeCase(const Node& node, Expressions args);
ExpressionPtr MakeCoalesce(const Node& node, Expressions args);

// A byte for each row, 1 where it has an error.
const uint8_t* FailedRows(const Vector& vector, Batch& batch);

// AND or OR of `count` conditions: the decisive value wins, then the first error, then NULL.
Vector Connect(bool decisive, size_t count, Batch& batch,
               absl::FunctionRef<Vector(size_t)> condition);

}  // namespace qe::vectorized
