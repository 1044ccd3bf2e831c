// How the expressions of a subplan read the outer row, through column references of depth 1.
#pragma once

#include <optional>

#include "engine/plan/model/operator.h"

namespace qe {

bool ReadsOuterRow(const ScalarExpr& expr);
// Looks only at the operator's own expressions, and not at its inputs.
bool ReadsOuterRow(const Operator& op);

// Whether the rows of `op`, or whether it raises, can depend on the outer row.
bool DependsOnOuterRow(const Operator& op);

// The index of the inner argument in `inner = outer` or its null-safe form. Empty for any other
// conjunct.
std::optional<size_t> InnerSideOf(const ScalarExpr& conjunct);

// Whether `expr` could give different results for equal outer rows, such as 0.0 and -0.0.
bool TellsEqualRowsApart(const ScalarExpr& expr);

// These translate between the subplan's scope and its owner's, where the outer row's columns have
// depth 0.
ScalarExpr SeenFromOutside(const ScalarExpr& expr);
OperatorPtr SeenFromOutside(const OperatorPtr& plan);
ScalarExpr SeenFromInside(const ScalarExpr& expr);

}  // namespace qe
