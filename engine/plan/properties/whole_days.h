// Tells the intervals that can be added to a DATE without losing a time of day.
#pragma once

#include "engine/plan/model/scalar_expr.h"

namespace qe {

// Whether the expression alone proves that this INTERVAL is whole days and months, as
// `n * INTERVAL '1 week'` does. A column proves nothing, whatever its values.
bool IsWholeDays(const ScalarExpr& interval);

}  // namespace qe
