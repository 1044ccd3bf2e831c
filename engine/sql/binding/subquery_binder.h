// Binds a subquery that stands in an expression.
#pragma once

#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// For kIn, `op` compares the operand with each of the subquery's rows.
ScalarExpr BindSubquery(const ExprBinder& binder, const Expr& expr, SubqueryKind kind, bool negated,
                        CompareOp op = CompareOp::kEqual);

}  // namespace qe::sql
