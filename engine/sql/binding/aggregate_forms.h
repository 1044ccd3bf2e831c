// Turns one written call of an aggregate into calls of the plan's functions, and an expression over
// their results.
#pragma once

#include "absl/functional/function_ref.h"

#include "engine/sql/binding/aggregate_names.h"
#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {

// Adds the call to its SELECT, as an aggregate or in a window, and returns its output.
using AddAggregate = absl::FunctionRef<ScalarExpr(const AggregateCall&)>;

// `binder` is for the call's arguments.
ScalarExpr BindAggregateForm(const ExprBinder& binder, const AggregateName& aggregate,
                             const Expr& expr, AddAggregate add);

}  // namespace qe::sql
