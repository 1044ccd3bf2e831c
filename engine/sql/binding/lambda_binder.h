// Lambdas, and the functions that take one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// The parameter that a name refers to, in this lambda or one around it.
std::optional<ScalarExpr> FindLambdaParameter(const LambdaScope* lambda, const Expr& reference);

std::vector<std::string> LambdaFunctionNames();
// `name` is one of those.
ScalarExpr BindLambdaCall(const ExprBinder& binder, const std::string& name, const Expr& call);

}  // namespace qe::sql
