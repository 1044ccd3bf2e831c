// Binds window functions. The plan knows three rankings and aggregates over frames; the other
// functions are built from those.
#pragma once

#include <string>

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// Whether the function, such as RANK, has no meaning without OVER.
bool NeedsWindow(const std::string& name);

// Adds the windows that the call needs to the clause's SELECT, and gives its value over them.
ScalarExpr BindWindow(const ExprBinder& binder, const std::string& name, const Expr& expr);

}  // namespace qe::sql
