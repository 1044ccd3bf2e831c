// ASOF JOIN, as an ordinary join with a condition that only the nearest right row passes.
//
//   trades t ASOF JOIN prices p ON t.sym = p.sym AND t.at >= p.at
//
// becomes a join with `prices` and one more column, `LAG(at) OVER (PARTITION BY sym ORDER BY at
// DESC)`. A price matches if it is not after the trade, and that next price is. Of right rows that
// tie, only the first can pass that test.
#pragma once

#include "engine/plan/model/operator.h"
#include "engine/sql/binding/context.h"

namespace qe::sql {

// Returns `right` with that column, and adds the test to `predicate`. Throws a `bind` error at
// `span` unless the predicate compares the two inputs by one inequality, and otherwise for
// equality.
OperatorPtr MatchingNearest(const OperatorPtr& right, Predicate& predicate, Span span,
                            BindContext& context);

}  // namespace qe::sql
