// The vectorized engine for PromQL. It gives the oracle's bits, on any number of threads.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/model/profile.h"
#include "engine/storage/promql_result.h"
#include "engine/storage/table.h"
#include "engine/vectorized/settings.h"

namespace qe {

// `root` is a Request. `counts`, if given, learns how many series each operator gave.
PromqlResult ExecutePromql(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                           VectorSettings settings, Profile* counts = nullptr);

}  // namespace qe
