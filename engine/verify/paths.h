// A plan's outcome on each engine, whichever its language.
#pragma once

#include "engine/storage/promql_result.h"
#include "engine/verify/mismatch.h"

namespace qe {

// A row for each sample, with a Request's columns, and then one for each annotation. All NaNs are
// made one, since no output tells them apart.
ColumnarBatch BatchOf(const PromqlResult& result);

Outcome OutcomeOnOracle(const Operator& plan, const Tables& tables, Observer& observer);

}  // namespace qe
