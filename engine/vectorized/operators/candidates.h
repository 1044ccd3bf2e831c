// The probe side of a join: which right rows each left row must be tested with.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "engine/vectorized/operators/join_inputs.h"

namespace qe::vectorized {

class Candidates {
 public:
  Candidates(const BuiltJoin& join, Batch& batch) : join_(join) {
    const std::span<const Vector> keys = EvaluateEach(join.keys, batch);
    ids_ = join.table.Find(keys, batch.rows(), batch.arena());
    for (const Vector& key : keys) InheritMarks(key, batch.rows(), batch.arena(), marks_);
    any_failed_ = marks_.errors != nullptr || !join.table.failed_rows().empty();
  }

  const uint32_t* ids() const { return ids_; }
  // Whether a key on either side could not be computed.
  bool any_failed() const { return any_failed_; }
  // The conjuncts that a candidate pair must still pass.
  const Conjuncts& conjuncts() const { return any_failed_ ? join_.whole : join_.residual; }

  // Returns the candidates of one left row, in input order and valid until the next call. A failed
  // key meets every row: its error may count, or a screened conjunct may let the pair through.
  std::span<const uint32_t> Of(uint32_t row) {
    const JoinTable& table = join_.table;
    std::span<const uint32_t> equal;
    if (ids_[row] != KeyTable::kAbsent) equal = table.RowsWithKey(ids_[row]);
    if (!any_failed_) return equal;
    listed_.clear();
    if (marks_.ErrorAt(row) != nullptr) {
      listed_.resize(table.rows().data.rows);
      std::iota(listed_.begin(), listed_.end(), 0);
    } else {
      std::ranges::set_union(equal, table.failed_rows(), std::back_inserter(listed_));
    }
    return listed_;
  }

 private:
  const BuiltJoin& join_;
  const uint32_t* ids_;
  Vector marks_{};
  bool any_failed_;
  std::vector<uint32_t> listed_;
};

// Pairs as positions: no column is copied until something reads it.
class PairBatch final : public Batch {
 public:
  PairBatch(const Batch& left, Selection left_rows, const HeldRows& right, Selection right_rows)
      : Batch(left.task(), left_rows.count),
        left_(left, left_rows),
        right_(left.task(), right, 0, right_rows),
        held_(right) {}

  std::optional<Coded> Codes(ColumnId column, Selection selection, size_t max_size) const override {
    return held_.Find(column) != nullptr ? right_.Codes(column, selection, max_size)
                                         : left_.Codes(column, selection, max_size);
  }

 private:
  Vector Load(ColumnId column, Selection selection) const override {
    return held_.Find(column) != nullptr ? right_.Gather(column, selection)
                                         : left_.Gather(column, selection);
  }

  SelectedBatch left_;
  HeldBatch right_;
  const HeldRows& held_;
};

}  // namespace qe::vectorized
