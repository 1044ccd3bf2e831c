// Rewrites of the column references in expressions and plans, their subplans included.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"

#include "engine/plan/model/operator.h"

namespace qe {

// Sees each reference with the depth that it would have outside all subplans.
using MapReference = absl::FunctionRef<expr::ColumnRef(const expr::ColumnRef&)>;

ScalarExpr MapReferences(const ScalarExpr& expr, MapReference map);
// Maps only the references to outer columns, in every operator of the plan.
OperatorPtr MapOuterReferences(const OperatorPtr& root, MapReference map);

// Replaces each output of `items` that `expr` reads by the item's expression.
ScalarExpr Inlined(const ScalarExpr& expr, std::span<const ProjectItem> items);
// False if a subquery is correlated with a column that `items` compute.
bool CanInline(const ScalarExpr& expr, std::span<const ProjectItem> items);

}  // namespace qe
