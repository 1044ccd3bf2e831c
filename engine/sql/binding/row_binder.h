// Tests of row values, as in (a, b) = (1, 2) and (a, b) IN (SELECT ...).
//
// Rows are compared value by value in three-valued logic, so (1, NULL) = (1, 2) is NULL. That sets
// them apart from structs, in which NULL is a value like any other. Anywhere else a row is a
// struct.
#pragma once

#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

bool TestsRows(const Expr& expr);
ScalarExpr BindRowTest(const ExprBinder& binder, const Expr& expr);

}  // namespace qe::sql
