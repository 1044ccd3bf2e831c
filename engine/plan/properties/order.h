// Pins mark the operators whose rows the optimizer must keep in sequence.
//
// Rules may usually change the order of rows, as swapping a join's inputs does. But some operators
// observe that order: their values, or whether they fail, depend on it. Everything that feeds such
// an observer is pinned, which means that its Operator::order() is one of the kPinnedBy values:
//
//   SELECT STRING_AGG(a.name, ',') FROM a JOIN b ON a.k = b.k
//
//   Aggregate                                 the observer
//     InnerJoin   order=pinned(aggregate)     Swapping a and b could change the string.
//       Scan a    order=pinned(aggregate)
//       Scan b    order=pinned(aggregate)
//
// A rule may still rewrite a pinned operator, for example by moving a filter, if the rows come out
// in the same sequence. The binder sets the pins as its last step. A pin is a field of its
// operator, so a rule that makes a new one must pass the pin on, as Operator::With and OrderOver
// do. docs/internals/optimizer.md lists the reasons for a pin.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe {

// Pins the whole input of each observer: a SUM that could overflow in one order and not in another,
// ROW_NUMBER, a ROWS frame, STRING_AGG and its kin, and a LIMIT that is not the query's last step.
// Except for the SUM, an observer needs no pin if it orders by a key of its input, since no rows
// tie then. Existing pins stay.
OperatorPtr PinObservedOrder(const OperatorPtr& root);

}  // namespace qe
