// Works out the constant parts of an expression.
#pragma once

#include "engine/plan/model/scalar_expr.h"

namespace qe {

// An expression with the same value, and the same error, on every row. A constant that fails,
// such as 1 / 0, stays: whether it raises depends on whether a row reaches it.
ScalarExpr Fold(const ScalarExpr& expr);

// The same, asking before it drops a branch that a constant has decided.
ScalarExpr Fold(const ScalarExpr& expr, absl::FunctionRef<bool(const ScalarExpr&)> may_drop);

}  // namespace qe
