// What the rules that simplify an outer join under a filter have in common.
#pragma once

#include "engine/optimizer/rule.h"

namespace qe {

// Whether `expr` is NULL on a row whose `side` columns all are.
bool BecomesNull(const ScalarExpr& expr, const Properties& side);

// Whether `filter` quietly drops every row in which the columns of `side` are all NULL.
//
// Guard "rejects-null": WHERE r.x IS NULL keeps exactly those rows.
// Guard "conjunct-cannot-fail": WHERE r.x = 1 / l.y can raise on one.
bool RemovesExtendedRows(const Operator& filter, const Operator& side, RuleContext& context);

}  // namespace qe
