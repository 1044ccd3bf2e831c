// The vectorized engine. It gives the oracle's rows in the oracle's order, on any number of
// threads and under any memory limit.
#pragma once

#include <map>

#include "engine/base/meter.h"
#include "engine/base/thread_pool.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/model/profile.h"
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

// Runs the plan, and drops its rows. With `counts`, the pool must have one thread. `meters` must
// have an entry for each operator, and stay unused in PromQL.
void RunUnread(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
               Profile* counts = nullptr, std::map<const Operator*, Meter>* meters = nullptr);

}  // namespace qe
