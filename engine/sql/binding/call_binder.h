// Binds a call of any function. Those of scalar functions are bound here, and the others handed on.
#pragma once

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

ScalarExpr BindCall(const ExprBinder& binder, const Expr& expr);
// Expands the macro of that name if one fits, and else calls the function.
ScalarExpr CallByName(const ExprBinder& binder, const std::string& name,
                      std::vector<ScalarExpr> args, Span span);

// Throws unless the call has from `least` to `most` arguments.
void RequireArguments(const Expr& call, size_t least, size_t most);

}  // namespace qe::sql
