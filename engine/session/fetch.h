// Reads as much of a query's Parquet tables as is needed to run it.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/session/query.h"

namespace qe {

// For `plan` alone, which is the query's or was made from it: only the columns that it scans, and
// the row groups that its filters do not rule out.
Tables TablesFor(const Query& query, const Operator& plan, ThreadPool& pool);

// `query` with all those tables' rows among its `tables`, where any of its plans can run on them.
Query WithAllRows(Query query, ThreadPool& pool);

}  // namespace qe
