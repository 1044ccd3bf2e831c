// What the pipelines and expressions of one run share.
#pragma once

#include <map>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/physical/physical_plan.h"
#include "engine/plan/row_counts.h"
#include "engine/storage/table.h"
#include "engine/vectorized/settings.h"

namespace qe::vectorized {

// A value for each thread, on a cache line of its own.
template <typename T>
struct alignas(64) PerWorker {
  T value;
};

struct PreparedSubplan {
  const PhysicalOperator* root;
  ColumnarBatch rows;  // If it is not correlated.
};

struct Execution {
  const Tables& tables;
  ThreadPool& pool;
  VectorSettings settings;
  const std::map<const Subplan*, PreparedSubplan>& subplans;
  RowCounts* counts = nullptr;      // Only on one thread.
  std::map<ColumnId, Value> outer;  // Inside a correlated subplan.
  std::vector<PerWorker<Arena>> arenas{pool.size()};
};

// Runs a subplan to its end. A scalar one raises if it has several rows.
ColumnarBatch RunSubplan(const Subplan& subplan, Execution& execution);

}  // namespace qe::vectorized
