// Binds calls of aggregates, and of GROUPING. `name` is the function's canonical one.
#pragma once

#include <string>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

bool IsAggregate(const std::string& name);

// These two add the call to the clause's SELECT, and give a reference to its output.
ScalarExpr BindAggregate(const ExprBinder& binder, const std::string& name, const Expr& expr);
ScalarExpr BindGrouping(const ExprBinder& binder, const Expr& expr);

}  // namespace qe::sql
