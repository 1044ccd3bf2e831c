// Computes the first of some grouping sets apart from the others, which may then need fewer keys.
//
//   ROLLUP (a, b, c)  =>  With(parts, UnionAll(the set (a, b, c), ROLLUP (a, b)))
//
// The others can be grouped by (a, b) first, so that the join with their list repeats fewer rows.
#pragma once

#include <absl/functional/function_ref.h>

#include "engine/optimizer/rule.h"

namespace qe {

// `totals` is an Aggregate over a join without conjuncts, perhaps through one Filter. The join's
// input at `side` gives the rows, and the other is a Values. `regroup` improves the Aggregate of
// the other sets. Returns `totals` if it cannot, or if they need all the columns that the first
// needs.
OperatorPtr WithFirstSetApart(const OperatorPtr& totals, size_t side, RuleContext& context,
                              absl::FunctionRef<OperatorPtr(const OperatorPtr&)> regroup);

}  // namespace qe
