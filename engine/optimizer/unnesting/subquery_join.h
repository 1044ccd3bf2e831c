// The joins that stand for a correlated subquery. Each keeps the order of the outer rows.
//
// Guard "cannot-fail": the join runs the subplan for every outer row, so if some might not have
// asked, as in a CASE branch, it must be unable to raise.
// Guard "operand-cannot-fail": 1 / x IN (...) raises even if the set is empty.
// Guard "exact-keys": a domain has 0.0 for -0.0, which 1 / x tells apart.
#pragma once

#include <optional>

#include "engine/optimizer/rule.h"

namespace qe {

struct SubqueryUse {
  OperatorPtr outer;
  ScalarExpr subquery;  // Over the columns of `outer`.
  bool always_raises;   // Whether every outer row asks, and nothing can mask an error.
};

// The outer rows for which an EXISTS, IN, ANY or ALL is TRUE. Null if refused.
OperatorPtr JoinAsFilter(const SubqueryUse& use, RuleContext& context);

// The rows of that Lateral, with more columns. Null if refused.
OperatorPtr JoinAsLateral(const Operator& lateral, const ScalarExpr& subquery,
                          RuleContext& context);

struct JoinedValue {
  OperatorPtr plan;  // The outer rows, with more columns.
  ScalarExpr value;  // Over those. It raises if a scalar subquery has several rows.
};

std::optional<JoinedValue> JoinAsValue(const SubqueryUse& use, RuleContext& context);

}  // namespace qe
