// A join's pairs of rows, as positions: no column is copied until something reads it.
#pragma once

#include "engine/vectorized/batch.h"

namespace qe::vectorized {

class PairBatch final : public Batch {
 public:
  PairBatch(const Batch& left, Selection left_rows, const HeldRows& right, Selection right_rows)
      : Batch(left.task(), left_rows.count),
        left_(left, left_rows),
        right_(left.task(), right, 0, right_rows),
        held_(right) {}

  using Batch::Remember;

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
  HeldView held_;
};

}  // namespace qe::vectorized
