// Takes the correlation out of a subplan, from its leaves up.
//
// A conjunct that reads the outer row rises to the top, to become a join's. It passes a grouping, a
// window or a LIMIT only if it is an equality, whose inner side then partitions the rows. For
// anything else the plan is joined with the outer keys' domain, and computes with those copies.
//
// An operator that can fail gets copies too. It then sees just the rows that it would have seen,
// had every outer row asked.
#pragma once

#include "engine/optimizer/unnesting/lifted.h"

namespace qe {

// Policy "liftable": not a series or a recursion that depends on the outer row, nor such a CTE.
// Guard "whole-input": a LIMIT in the plan would no longer stop before a row that raises.
bool CanLift(const Operator& op, RuleContext& context);

class Lifter {
 public:
  Lifter(OuterRows& outer, RuleContext& context) : copier_(outer, context), context_(context) {}

  Lifted Lift(const OperatorPtr& op);
  // Of an Aggregate. One without keys may give no row where it would give that of an empty group.
  Lifted LiftGroups(const Operator& op);

  bool is_exact() const { return copier_.is_exact(); }

 private:
  // The input of `op`, and its payload over that input.
  std::pair<Lifted, Operator::Payload> LiftInput(const Operator& op);

  Lifted Select(Lifted rows, const Operator& op);
  Lifted LiftValues(const Operator& op);
  Lifted LiftInnerJoin(const Operator& op);
  Lifted LiftJoin(const Operator& op);
  Lifted LiftSetOp(const Operator& op);
  Lifted LiftAggregate(const Operator& op);
  Lifted LiftWindow(const Operator& op);
  Lifted LiftDistinct(const Operator& op);
  Lifted LiftLimit(const Operator& op);

  ColumnMint& mint() { return context_.names().columns; }

  KeyCopier copier_;
  RuleContext& context_;
};

// The call's value, given its output with NULL for a group that has no rows.
ScalarExpr ValueOrEmpty(const AggregateCall& call, const Column& output);

}  // namespace qe
