// Binds one SELECT, whether it is a statement or a subquery.
#pragma once

#include "engine/sql/expr_binder.h"

namespace qe::sql {

OperatorPtr BindSubselect(const Select& select, BindContext& context, Scope::Enclosing enclosing);

}  // namespace qe::sql
