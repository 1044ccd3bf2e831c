// Order permissions: which operators must keep the sequence of their rows.
#pragma once

#include "engine/plan/operator.h"

namespace qe {

// Pins the whole input of whatever observes the order of its rows: a SUM that could overflow in
// one order and not in another, ROW_NUMBER, a ROWS frame, and a LIMIT that is not the query's last
// word. The last three need no pin if they order by a key. Pins already there stay.
OperatorPtr PinObservedOrder(const OperatorPtr& root);

}  // namespace qe
