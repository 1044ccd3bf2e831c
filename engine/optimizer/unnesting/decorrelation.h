// What the eight rules that turn a subquery into a join have in common.
#pragma once

#include <span>

#include "engine/optimizer/rule.h"

namespace qe {

// A whole conjunct of a Filter that is [NOT] EXISTS or [NOT] IN. One under AND or OR stays: a join
// can only keep or drop a row, and has no truth value to combine.
struct SubqueryConjunct {
  const Operator& filter;
  const ScalarExpr& expr;
  const Subplan& subplan;

  // The x of `x IN (...)`. An EXISTS has no operand.
  const ScalarExpr& operand() const { return expr.arg(0); }
  ScalarExpr Membership() const;
  bool HasSiblingSubquery() const;

  // The Filter's other conjuncts, over `join` of its input with `right`.
  OperatorPtr Joined(Join join, OperatorPtr right) const;
};

struct SubqueryPattern {
  SubqueryKind kind;
  bool negated;
  bool correlated;
};

// Finds the conjuncts that fit `pattern`. There are none unless `op` is a Filter.
std::vector<SubqueryConjunct> MatchSubqueries(const Operator& op, SubqueryPattern pattern,
                                              RuleContext& context);

// Guard "raises-first". An uncorrelated subquery raises before any row is read, and so does a
// join's right input, unless the join is in a part of the plan that does not get to run.
bool RaisesFirst(const SubqueryConjunct& conjunct, RuleContext& context);

// Guard "operand-cannot-fail". 1 / x IN (...) raises on its row even if the set is empty, while a
// join would have no pair to raise on.
bool OperandCannotFail(const SubqueryConjunct& conjunct, RuleContext& context);

// A correlated plan without its correlation.
struct Decorrelated {
  OperatorPtr plan;  // With the inner column of each key as a hidden output.
  Predicate keys;    // Selects, for an outer row, the rows that the subplan gave for it.
};

// For Project(Filter(Scan or Join)) with conjuncts of the form outer = inner. A NULL on either side
// of one selects no row, in the Filter and in a join alike.
//
// Guard "only-keys": any other use of an outer column would be left with no row to read.
// Guard "subplan-cannot-fail": the join runs it on all rows, even those that no outer row selects.
std::optional<Decorrelated> Decorrelate(const SubqueryConjunct& conjunct, RuleContext& context);

}  // namespace qe
