// The probe side of a join: which right rows each left row must be tested with.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/vectorized/join/join_table.h"
#include "engine/vectorized/join/pair_batch.h"

namespace qe::vectorized {

class Candidates {
 public:
  Candidates(const CompiledJoin& join, const JoinTable& table, Batch& batch)
      : join_(join), table_(table) {
    const std::span<const Vector> keys = EvaluateEach(join.inputs.left_keys, batch);
    ids_ = table.Find(keys, batch.rows(), batch.arena());
    for (const Vector& key : keys) InheritMarks(key, batch.rows(), batch.arena(), marks_);
    any_failed_ = marks_.errors != nullptr || !table.failed_rows().empty();
  }

  const uint32_t* ids() const { return ids_; }
  // Whether a key on either side could not be computed.
  bool any_failed() const { return any_failed_; }
  // The conjuncts that a candidate pair must still pass.
  const Conjuncts& conjuncts() const { return any_failed_ ? join_.whole : join_.residual; }

  // Returns the candidates of one left row, in input order and valid until the next call. A failed
  // key meets every row: its error may count, or a screened conjunct may let the pair through.
  std::span<const uint32_t> Of(uint32_t row) {
    std::span<const uint32_t> equal;
    if (ids_[row] != KeyTable::kAbsent) equal = table_.RowsWithKey(ids_[row]);
    if (!any_failed_) return equal;
    listed_.clear();
    if (marks_.ErrorAt(row) != nullptr) {
      listed_.resize(table_.rows().data.rows);
      std::iota(listed_.begin(), listed_.end(), 0);
    } else {
      std::ranges::set_union(equal, table_.failed_rows(), std::back_inserter(listed_));
    }
    return listed_;
  }

 private:
  const CompiledJoin& join_;
  const JoinTable& table_;
  const uint32_t* ids_;
  Vector marks_{};
  bool any_failed_;
  CountedVector<uint32_t> listed_;
};

}  // namespace qe::vectorized
