// The vectorized engine. It gives the oracle's rows in the oracle's order, on any number of
// threads and under any memory limit.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/model/row_counts.h"
#include "engine/storage/page.h"
#include "engine/storage/table.h"
#include "engine/vectorized/settings.h"

namespace qe {

// The whole result, which must fit in memory.
ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings);

// The whole result, in pages that go to disk if they must.
Pages SpoolVectorized(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                      VectorSettings settings);

// Hands the rows to `take` as they come, on this thread and while the pool is idle. If the plan
// fails, `take` first gets the rows that come before the error.
void StreamVectorized(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                      VectorSettings settings, absl::FunctionRef<void(const Pages&)> take);

// Runs the plan on one thread, for its counts alone.
RowCounts CountRows(const PhysicalOperator& root, const Tables& tables);

}  // namespace qe
