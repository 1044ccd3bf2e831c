// The build side of a join: the right input's rows, found by key, each key's in input order.
#pragma once

#include <memory>

#include "engine/physical/physical_plan.h"
#include "engine/vectorized/conjuncts.h"
#include "engine/vectorized/join/join_index.h"
#include "engine/vectorized/join/join_inputs.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/rows_by_id.h"

namespace qe::vectorized {

// The right input's columns that the join reads again once it has their keys.
std::vector<Column> ColumnsReadLater(const physical::HashJoin& method, const PhysicalOperator& op);

// Each row's id, or KeyTable::kAbsent. A key with a NULL has none, except where `nulls_match`.
const uint32_t* FindUnlessNull(const KeyTable& table, std::span<const Vector> keys,
                               const std::vector<bool>& nulls_match, size_t rows, Arena& arena);

// Whether a left row without a match is paired with NULLs.
constexpr bool KeepsUnmatched(JoinKind kind) {
  return kind == JoinKind::kLeft || kind == JoinKind::kFull;
}

class JoinTable {
 public:
  // Without keys, all the rows have the same one.
  JoinTable(const physical::HashJoin& method, const JoinInputs& inputs, HeldRows held,
            const Threads& threads);

  JoinTable(const JoinTable&) = delete;
  JoinTable& operator=(const JoinTable&) = delete;

  const HeldRows& rows() const { return rows_; }
  // For an outer join, the row of NULLs that follows the real ones.
  uint32_t null_row() const { return rows_.data.rows; }

  // Returns for each probe row the first right row with its key, or KeyTable::kAbsent.
  const uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena) const {
    return FindUnlessNull(keys_, keys, nulls_match_, rows, arena);
  }
  // Whether a key's first row is the only one that the join needs.
  bool is_unique() const { return !by_key_; }
  std::span<const uint32_t> RowsWithKey(const uint32_t& first) const {
    return by_key_ ? by_key_->Of(first) : std::span(&first, 1);
  }
  // Call this in a loop over what Find gave, with `left` entries to go. It hides the two cache
  // misses of RowsWithKey.
  void Prefetch(const uint32_t* firsts, size_t left) const {
    constexpr size_t kAhead = 8;
    if (!by_key_ || left <= 2 * kAhead) return;
    by_key_->PrefetchBegin(std::min(firsts[2 * kAhead], null_row()));
    __builtin_prefetch(by_key_->rows() + by_key_->BeginOf(std::min(firsts[kAhead], null_row())));
  }
  // Null if the join has nothing to search by, or no key has rows enough for that to pay.
  const JoinIndex* index() const { return index_.get(); }

  // The right rows whose key could not be computed.
  std::span<const uint32_t> failed_rows() const { return failed_; }

 private:
  void BuildIndex(const physical::HashJoin& method, const JoinInputs& inputs,
                  const Threads& threads);

  HeldRows rows_;
  KeyTable keys_;
  std::vector<bool> nulls_match_;
  std::optional<RowsById> by_key_;
  Buffer key_of_row_;  // Only for the index.
  std::unique_ptr<JoinIndex> index_;
  CountedVector<uint32_t> failed_;
};

// What is compiled once for a join, however many tables it builds.
struct CompiledJoin {
  CompiledJoin(const physical::HashJoin& method, const PhysicalOperator& op, Execution& execution)
      : inputs(op, method.keys, ColumnsReadLater(method, op), execution),
        kind(method.join.kind),
        vector_size(execution.settings.vector_size),
        residual(method.keys.residual, {*op.logical, execution}),
        whole(method.join.predicate.conjuncts, {*op.logical, execution}),
        keys_decide(method.keys.residual.empty()),
        counted(execution.counts == nullptr ? nullptr
                                            : &execution.counts->operators[op.logical.get()]) {}

  void CountTested(size_t pairs) const {
    if (counted != nullptr && !keys_decide) counted->tested_pairs += pairs;
  }

  JoinInputs inputs;
  JoinKind kind;
  size_t vector_size;
  Conjuncts residual;
  Conjuncts whole;   // For pairs whose keys failed: another conjunct may mask the error.
  bool keys_decide;  // There is no residual.
  OperatorProfile* counted;
};

}  // namespace qe::vectorized
