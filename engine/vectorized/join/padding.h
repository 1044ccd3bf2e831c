// Pairs the rows of an outer join that have no match with a row of NULLs.
#pragma once

#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/join/pair_batch.h"

namespace qe::vectorized {

class NullRow {
 public:
  // `columns` are among those of `op`.
  NullRow(std::vector<Column> columns, const Operator& op) : row_(NoRows(std::move(columns), op)) {
    for (FlatColumn& column : row_.data.columns) column.PushNull();
  }

  // These two return whether more rows are wanted. The pairs have the real rows' kPosition.
  bool EmitRightOf(const Batch& left, Selection rows, Consumer emit) const {
    PairBatch pairs(left, rows, row_, Repeated(rows.count, left.arena()));
    return emit(pairs);
  }

  bool EmitLeftOf(const Task& task, const HeldRows& right, Selection rows, Consumer emit) const {
    const HeldBatch nulls(task, row_, 0, {nullptr, 1});
    PairBatch pairs(nulls, Repeated(rows.count, task.arena), right, rows);
    pairs.Remember(kPosition, Gathered(ViewOf(right.data.columns.back()), rows, task.arena));
    return emit(pairs);
  }

 private:
  static Selection Repeated(size_t count, Arena& arena) {
    return {arena.Filled<uint32_t>(count, 0), count};
  }

  HeldRows row_;
};

}  // namespace qe::vectorized
