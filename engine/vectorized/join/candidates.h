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
    if (table.index() != nullptr) {
      const std::span<const Vector> values = EvaluateEach(join.inputs.left_searched, batch);
      probes_ = table.index()->Prepare(values, batch.rows(), batch.arena());
      for (const Vector& value : values) InheritMarks(value, batch.rows(), batch.arena(), marks_);
    }
    any_failed_ = marks_.errors != nullptr || !table.failed_rows().empty();
  }

  const uint32_t* ids() const { return ids_; }
  // Whether a key or a searched value, on either side, could not be computed.
  bool any_failed() const { return any_failed_; }
  // The conjuncts that a candidate pair must still pass.
  const Conjuncts& conjuncts() const { return any_failed_ ? join_.whole : join_.residual; }

  // Returns the candidates of one left row, in input order and valid until the next call. A failed
  // key meets every row: its error may count, or a screened conjunct may let the pair through.
  std::span<const uint32_t> Of(uint32_t row) {
    std::span<const uint32_t> equal;
    if (ids_[row] != KeyTable::kAbsent) equal = table_.RowsWithKey(ids_[row]);
    // To sort a large share of the key's rows would take longer than to test them all.
    if (probes_ != nullptr && !equal.empty() &&
        Search(row, equal.size() / kTestsPerSortedRow + kFewestIndexedRows)) {
      std::ranges::sort(found_);
      equal = found_;
    }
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

  // Returns `most` of the row's candidates, or all if it has fewer, in any order. No key may have
  // failed.
  std::span<const uint32_t> SomeOf(uint32_t row, size_t most) {
    if (ids_[row] == KeyTable::kAbsent) return {};
    if (probes_ != nullptr) {
      Search(row, most);
      return found_;
    }
    const std::span<const uint32_t> equal = table_.RowsWithKey(ids_[row]);
    return equal.first(std::min(most, equal.size()));
  }

 private:
  static constexpr size_t kTestsPerSortedRow = 16;

  // Returns whether there are fewer than `most`, so that found_ has them all.
  bool Search(uint32_t row, size_t most) {
    found_.clear();
    table_.index()->Find(probes_, row, ids_[row], most, found_);
    return found_.size() < most;
  }

  const CompiledJoin& join_;
  const JoinTable& table_;
  const uint32_t* ids_;
  JoinIndex::Probes probes_ = nullptr;
  Vector marks_{};
  bool any_failed_;
  CountedVector<uint32_t> listed_;
  CountedVector<uint32_t> found_;
};

}  // namespace qe::vectorized
