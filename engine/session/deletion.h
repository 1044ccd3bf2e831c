// Finds the rows that a DELETE removes, without reading the segments that its WHERE rules out.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

#include "engine/base/buffer.h"
#include "engine/session/query.h"
#include "engine/sql/binding/binder.h"
#include "engine/storage/page.h"

namespace qe {

// Their numbers in `table`, which is in memory, in rising order. `query` has the plan
// `bound.stays`, and the tables that its subqueries read.
CountedVector<uint64_t> RowsToDelete(const sql::BoundDelete& bound, const Table& table, Query query,
                                     absl::FunctionRef<Pages(const Query&)> run);

}  // namespace qe
