// Reads as much of a query's Parquet tables as is needed to run it.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/session/query.h"

namespace qe {

// Reads only what `plan` needs: the columns that it scans, and the row groups that its filters do
// not rule out. `plan` is the query's, or was made from it.
Tables TablesFor(const Query& query, const Operator& plan, ThreadPool& pool);

// Returns `query` with its Parquet tables read in full into `tables`, so that any of its plans can
// run.
Query WithAllRows(Query query, ThreadPool& pool);

}  // namespace qe
