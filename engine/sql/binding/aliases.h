// Lets a name stand for the expression that the select list gives that alias to.
//
//   SELECT gross - budget AS profit, profit * 2 AS twice FROM films WHERE profit > 0
//
// An output sees only the aliases before it, so there are no cycles. A column of the same name
// wins. Clause says which aliases an expression sees.
#pragma once

#include <optional>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// Empty unless `reference`, an expression of the kind kColumn, means an alias.
std::optional<ScalarExpr> BindAlias(const ExprBinder& binder, const Expr& reference);

}  // namespace qe::sql
