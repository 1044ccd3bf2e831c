// The build side of a join: the right input's rows, found by key, each key's in input order.
#pragma once

#include "engine/physical/physical_plan.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/pipeline.h"

namespace qe::vectorized {

// Runs `input`, and keeps its live columns, then its keys, then a column that is NULL where a key
// failed.
HeldRows CollectWithKeys(const PhysicalOperator& input, const Expressions& keys,
                         Execution& execution);

// Goes through the keys of such rows, a vector at a time.
void ForEachKeyBatch(
    const HeldRows& held, size_t key_count, size_t vector_size,
    absl::FunctionRef<void(std::span<const Vector> keys, size_t begin, size_t rows, Arena&)> visit);

// Wide enough for both sides, so that a probe needs no range check.
std::vector<KeyShape> SharedShapes(const Expressions& build_keys, const Expressions& probe_keys);

// Each row's id, or KeyTable::kAbsent. A key with a NULL has none, except where `nulls_match`.
const uint32_t* FindUnlessNull(const KeyTable& table, std::span<const Vector> keys,
                               const std::vector<bool>& nulls_match, size_t rows, Arena& arena);

// Whether a left row without a match is paired with NULLs.
constexpr bool KeepsUnmatched(JoinKind kind) {
  return kind == JoinKind::kLeft || kind == JoinKind::kFull;
}

class JoinTable {
 public:
  // Runs the right input. Without keys, all its rows have the same one.
  JoinTable(const physical::HashJoin& method, const PhysicalOperator& op,
            const Expressions& probe_keys, Execution& execution);

  const HeldRows& rows() const { return rows_; }
  // For an outer join, the row of NULLs that follows the real ones.
  uint32_t null_row() const { return rows_.data.rows; }

  const uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena) const {
    return FindUnlessNull(keys_, keys, nulls_match_, rows, arena);
  }
  // Then a key's id is its one row.
  bool is_unique() const { return keys_.size() == rows_.data.rows; }
  std::span<const uint32_t> RowsWithKey(uint32_t id) const {
    return std::span(by_key_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
  }
  // Whose key could not be computed.
  std::span<const uint32_t> failed_rows() const { return failed_; }

 private:
  JoinTable(const Expressions& build_keys, const physical::HashJoin& method,
            const PhysicalOperator& op, const Expressions& probe_keys, Execution& execution);
  void Index(size_t key_count, size_t vector_size);

  HeldRows rows_;
  KeyTable keys_;
  std::vector<bool> nulls_match_;
  std::vector<uint32_t> by_key_;
  std::vector<uint32_t> starts_;  // Of each key's rows in by_key_.
  std::vector<uint32_t> failed_;
};

}  // namespace qe::vectorized
