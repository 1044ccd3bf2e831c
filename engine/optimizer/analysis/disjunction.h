// An OR, seen as arms that are each a list of conjuncts.
#pragma once

#include <vector>

#include "engine/plan/model/scalar_expr.h"

namespace qe {

using Arms = std::vector<std::vector<ScalarExpr>>;

// Flattens nested ORs. A condition that is not an OR has one arm.
Arms ArmsOf(const ScalarExpr& condition);
ScalarExpr MakeDisjunction(const Arms& arms, Span span);

}  // namespace qe
