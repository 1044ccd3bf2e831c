// Any subquery that gives a value, as an expression over a plan with at most one row.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe {

// `plan` and `value` are both in the subplan's scope.
struct Summary {
  OperatorPtr plan;
  // The subquery's value. It is also right if the row is missing, and a left join puts NULLs in its
  // place.
  ScalarExpr value;
  // Whether `plan` is an Aggregate without keys, whose row may then be missing if it has no input.
  bool is_total;
};

Summary Summarize(const ScalarExpr& subquery, ColumnMint& mint);

}  // namespace qe
