// Computes the table that an UPDATE leaves. Its rows keep their places, and only the segments that
// have a changed row are written anew.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"

#include "engine/session/query.h"
#include "engine/sql/binding/binder.h"
#include "engine/storage/page.h"

namespace qe {

struct UpdatedTable {
  Table all;
  Table rewritten;  // Just the new segments.
  uint64_t changed_rows;
};

// `table` is in memory. `query` has the plan `bound.changes`, and the other tables that it reads.
UpdatedTable ApplyUpdate(const sql::BoundUpdate& bound, const Table& table, Query query,
                         absl::FunctionRef<Pages(const Query&)> run, ThreadPool& pool);

}  // namespace qe
