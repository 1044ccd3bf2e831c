// Builds the join that replaces a correlated subquery. Its left input is the outer rows, and its
// right input is the subplan as lifter.h rewrites it. Where the subquery stands decides the join:
//
//   WHERE [NOT] EXISTS (...)    JoinAsFilter    a semi or anti join
//   FROM a, LATERAL (...)       JoinAsLateral   an inner or left join
//   SELECT (SELECT ...)         JoinAsValue     a left join, and an expression over its columns
//
// Each keeps the order of the outer rows, and each may be refused by CanLift or by these guards:
//
// Guard "cannot-fail": the join runs the subplan for every outer row. If some rows might have
// skipped the subquery, as in a CASE branch, the subplan must be unable to raise.
// Guard "operand-cannot-fail": 1 / x IN (...) raises even if the set is empty.
// Guard "exact-keys": a domain has 0.0 for -0.0, which 1 / x tells apart.
#pragma once

#include <optional>

#include "engine/optimizer/rule.h"

namespace qe {

struct SubqueryUse {
  OperatorPtr outer;
  ScalarExpr subquery;  // Over the columns of `outer`.
  bool always_raises;   // Whether it runs for every outer row, and nothing can mask its error.
};

// The outer rows for which an EXISTS, IN, ANY or ALL is TRUE. Null if refused.
OperatorPtr JoinAsFilter(const SubqueryUse& use, RuleContext& context);

// The rows of that Lateral, with more columns. Null if refused.
OperatorPtr JoinAsLateral(const Operator& lateral, const ScalarExpr& subquery,
                          RuleContext& context);

struct JoinedValue {
  OperatorPtr plan;  // The outer rows, with more columns.
  ScalarExpr value;  // Reads `plan`. It raises if a scalar subquery has several rows.
};

std::optional<JoinedValue> JoinAsValue(const SubqueryUse& use, RuleContext& context);

}  // namespace qe
