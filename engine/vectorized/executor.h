// The vectorized engine. It gives the oracle's rows in the oracle's order, on any number of
// threads.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/model/row_counts.h"
#include "engine/storage/table.h"
#include "engine/vectorized/settings.h"

namespace qe {

ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings);

// Runs the plan on one thread, for its counts alone.
RowCounts CountRows(const PhysicalOperator& root, const Tables& tables);

}  // namespace qe
