// The segments of a table that the WHERE of a DELETE or an UPDATE does not rule out. Only their
// rows, the candidates, are read.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/session/query.h"
#include "engine/sql/binding/binder.h"
#include "engine/storage/table.h"

namespace qe {

class Candidates {
 public:
  // `table` is the target's, in memory.
  Candidates(const sql::BoundTarget& target, const Table& table);

  // `query` has a plan that scans the candidates, and all the other tables that it reads.
  Query AddedTo(Query query) const;
  // A candidate's number in the table. Both count from 0. Calls must not go backward.
  uint64_t RowOf(uint64_t candidate);

 private:
  TableSchemaPtr schema_;
  std::vector<SegmentPtr> segments_;
  std::vector<uint64_t> first_rows_;  // Of each segment, in the table.
  size_t current_ = 0;
  uint64_t current_begin_ = 0;  // Among the candidates.
};

}  // namespace qe
