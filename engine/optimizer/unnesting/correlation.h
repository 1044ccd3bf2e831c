// How the expressions of a subplan read the row that asks it: the references of depth 1.
#pragma once

#include <optional>

#include "engine/plan/model/operator.h"

namespace qe {

bool ReadsOuterRow(const ScalarExpr& expr);
// In the operator's own expressions.
bool ReadsOuterRow(const Operator& op);

// Whether what `op` gives, or whether it raises, can depend on who asks.
bool DependsOnOuterRow(const Operator& op);

// Of `inner = outer` and its null-safe form, which argument is the inner one.
std::optional<size_t> InnerSideOf(const ScalarExpr& conjunct);

// Whether `expr` could give different results for equal outer rows, such as 0.0 and -0.0.
bool TellsEqualRowsApart(const ScalarExpr& expr);

// As the subplan's owner would write it, and the reverse.
ScalarExpr SeenFromOutside(const ScalarExpr& expr);
OperatorPtr SeenFromOutside(const OperatorPtr& plan);
ScalarExpr SeenFromInside(const ScalarExpr& expr);

}  // namespace qe
