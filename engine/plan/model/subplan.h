// The plan that a subquery embeds in an expression.
//
// Without a correlation it runs once, before anything else, and its errors are the query's even
// if no row ever asks for it. With one it runs for each row that asks, and an error is that row's.
#pragma once

#include <string>
#include <vector>

#include "engine/base/error.h"
#include "engine/plan/model/operator.h"

namespace qe {

enum class SubqueryKind : uint8_t {
  kScalar,
  kExists,
  kIn,
  kRows,  // Only as the subquery of a Lateral.
  // PromQL's scalar(): at each of its owner's steps, the value of the one sample, or else NaN.
  kScalarOfVector,
};

// Outer columns, with their depths as the subplan sees them.
using Correlation = std::vector<expr::ColumnRef>;

struct Subplan {
  SubqueryKind kind;
  OperatorPtr root;  // With one column, if it is a scalar or under IN.
  // Holds every outer column that the plan reads. It never shrinks with the plan: an empty one
  // would change when errors are raised.
  Correlation correlation;
  uint32_t position;  // Where its opening parenthesis stands, for errors to cite.
  Span span;
  std::string fingerprint;  // The same for plans that differ only in their ids.

  bool is_correlated() const { return !correlation.empty(); }
  const Column& column() const { return root->columns()[0]; }

  // Whether a run can raise. Errors of the uncorrelated subplans inside it do not count.
  bool CanFail() const;
  Error TooManyRows() const;
};

using SubplanPtr = std::shared_ptr<const Subplan>;

// Fills in the fingerprint.
SubplanPtr MakeSubplan(Subplan subplan);
// Only IN has an `operand`.
ScalarExpr MakeSubquery(expr::Subquery subquery, std::optional<ScalarExpr> operand, Span span);

// The outer columns that a plan reads, its subplans' included, in order of first use.
Correlation OuterReferences(const Operator& root);
// Whether `correlation` has every outer column that the plan reads.
bool ReadsOnly(const Operator& root, const Correlation& correlation);

// The subplans in the operator's own expressions, each once.
std::vector<SubplanPtr> SubplansOf(const Operator& op);
// Returns `op` with the root of each subplan replaced by what `rewrite` makes of it, or the same
// pointer if none changed.
OperatorPtr MapSubplans(const OperatorPtr& op,
                        absl::FunctionRef<OperatorPtr(const SubplanPtr&)> rewrite);

}  // namespace qe
