// Takes the correlation out of a subplan, so that a join can run it once for all outer rows.
//
// A correlated subquery reads some columns of the enclosing query's current row, the outer row.
// Those columns are the outer keys. Lifting rewrites the subplan from its leaves up, into a plan
// that reads no outer row and the conjuncts that pick each outer row's share of it (see lifted.h).
//
// A conjunct that reads the outer row rises to the top, to become the join's. It passes a grouping,
// a window or a LIMIT only if it is an equality, whose inner side then partitions the rows:
//
//   SELECT (SELECT MAX(v) FROM b WHERE b.k = a.k) FROM a
//     plan        SELECT b.k, MAX(v) FROM b GROUP BY b.k
//     conjuncts   b.k = a.k
//
// One inequality may pass too, as thresholds.h shows. Anything else needs the domain, which is the
// distinct values of the outer keys. The plan is joined with it, and reads its columns, the copies,
// in place of the outer row:
//
//   SELECT (SELECT MAX(v) FROM b WHERE b.k <> a.k) FROM a
//     plan        SELECT d.k, MAX(v) FROM b JOIN (SELECT DISTINCT k FROM a) d ON b.k <> d.k
//                 GROUP BY d.k
//     conjuncts   a.k IS NOT DISTINCT FROM d.k
//
// An operator that can fail is joined with the domain too. It then sees just the rows that it would
// have seen if the subquery had run for every outer row.
//
// A Lifter serves one attempt on one subquery. It borrows the OuterRows and the RuleContext, and
// builds new operators, so a refused attempt leaves the original plan as it was.
// docs/internals/unnesting.md has the whole picture.
#pragma once

#include "engine/optimizer/unnesting/lifted.h"

namespace qe {

// Policy "liftable" refuses a generate_series, a recursion or a shared CTE that depends on the
// outer row, and a null-aware anti join that reads it. Guard "whole-input": a LIMIT in the plan
// would no longer stop before a row that raises.
bool CanLift(const Operator& op, RuleContext& context);

class Lifter {
 public:
  Lifter(OuterRows& outer, RuleContext& context)
      : outer_(outer), copier_(outer, context), context_(context) {}

  Lifted Lift(const OperatorPtr& op);
  // Lifts an Aggregate. Unlike Lift, it gives no row for an outer row that selects no input, even
  // if the Aggregate has no keys. The caller makes up for that with ValueOrEmpty.
  Lifted LiftGroups(const Operator& op);

  bool is_exact() const { return copier_.is_exact(); }

 private:
  // Returns the lifted input of `op`, and the payload of `op` rewritten to read that input.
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

  const OuterRows& outer_;
  KeyCopier copier_;
  RuleContext& context_;
};

// The call's value after a left join, which leaves `output` NULL for an empty group: a COUNT
// becomes 0 there.
ScalarExpr ValueOrEmpty(const AggregateCall& call, const Column& output);

}  // namespace qe
