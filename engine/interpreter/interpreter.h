// The oracle: the definition of what a plan means. It is row at a time and uses nested loops,
// so that it can be checked by reading. It relies on no derived property but an operator's columns.
#pragma once

#include "engine/plan/operator.h"
#include "engine/storage/table.h"

namespace qe {

ColumnarBatch Interpret(const Operator& root, const Tables& tables);

}  // namespace qe
