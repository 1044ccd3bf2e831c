// The derived properties that are particular to PromQL.
#pragma once

#include "engine/plan/promql/nodes.h"
#include "engine/plan/properties/properties.h"

namespace qe::promql {

ResultKind KindOf(const Node& node);

// Whether `op` can raise an error that is not one of its expressions'.
bool HasOwnErrors(const Operator& op);

// Whether `expr` is a label set, which is a VARCHAR that is no text.
bool IsLabelSet(const ScalarExpr& expr);

}  // namespace qe::promql
