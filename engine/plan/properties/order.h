// Order permissions: which operators must keep the sequence of their rows.
#pragma once

#include "engine/plan/model/operator.h"

namespace qe {

// Pins the whole input of whatever observes the order of its rows: a SUM that could overflow in
// one order and not in another, ROW_NUMBER, a ROWS frame, STRING_AGG and its kin, and a LIMIT that
// is not the query's last word. All but the SUM need no pin if they order by a key. Pins already
// there stay.
OperatorPtr PinObservedOrder(const OperatorPtr& root);

}  // namespace qe
