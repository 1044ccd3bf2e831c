// The probe side of a join. Candidate pairs are listed left row by left row, tested a vector at a
// time, and passed on as positions: no column is copied until something reads it.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/simd.h"
#include "engine/vectorized/conjuncts.h"
#include "engine/vectorized/operators/join_table.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

class PairBatch final : public Batch {
 public:
  PairBatch(const Batch& left, Selection left_rows, const HeldRows& right, Selection right_rows)
      : Batch(left.task(), left_rows.count),
        left_(left, left_rows),
        right_(left.task(), right, 0, right_rows),
        held_(right) {}

 private:
  Vector Load(ColumnId column, Selection selection) const override {
    return held_.Find(column) != nullptr ? right_.Gather(column, selection)
                                         : left_.Gather(column, selection);
  }

  SelectedBatch left_;
  HeldBatch right_;
  const HeldRows& held_;
};

// What every probe of one join shares.
struct Prepared {
  const JoinTable& table;
  const Expressions& keys;
  Conjuncts residual;
  Conjuncts whole;  // For pairs whose keys failed: another conjunct may mask the error.
  bool keeps_unmatched;
  size_t vector_size;
  Consumer emit;
};

// One left batch's pass through the join. Each step returns whether more rows are wanted.
class Probe {
 public:
  Probe(const Prepared& join, Batch& batch) : join_(join), table_(join.table), batch_(batch) {}

  bool Run() {
    const size_t rows = batch_.rows();
    const std::span<const Vector> keys = EvaluateEach(join_.keys, batch_);
    const uint32_t* ids = table_.Find(keys, rows, batch_.arena());
    Vector marks{};
    for (const Vector& key : keys) InheritMarks(key, rows, batch_.arena(), marks);
    const bool any_failed = marks.errors != nullptr || !table_.failed_rows().empty();
    conjuncts_ = any_failed ? &join_.whole : &join_.residual;
    if (table_.is_unique() && !any_failed && !join_.keeps_unmatched) return EmitSingleMatches(ids);

    left_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    right_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    const uint32_t null_row = table_.null_row();
    for (uint32_t row = 0; row < rows; ++row) {
      // A failed key matches nothing, but meets every row, to see whether its error counts.
      if (marks.ErrorAt(row) != nullptr) {
        if (!Pair(row, table_.all_rows())) return false;
      } else {
        if (ids[row] != KeyTable::kAbsent && !Pair(row, table_.RowsWithKey(ids[row]))) return false;
        if (any_failed && !Pair(row, table_.failed_rows())) return false;
      }
      // The pair with the row of NULLs closes a left row, and is kept if no other was.
      if (join_.keeps_unmatched && !Pair(row, {&null_row, 1})) return false;
    }
    return Flush();
  }

 private:
  bool EmitSingleMatches(const uint32_t* ids) {
    auto* found = batch_.arena().Allocate<uint8_t>(batch_.rows());
    WithSimd([=, rows = batch_.rows()] {
      for (size_t row = 0; row < rows; ++row) found[row] = ids[row] != KeyTable::kAbsent;
    });
    const Selection left = SelectMarked(found, batch_.rows(), batch_.arena());
    return EmitMatches(left, {Gathered(ids, left, batch_.arena()), left.count});
  }

  bool Pair(uint32_t left, std::span<const uint32_t> rights) {
    for (const uint32_t right : rights) {
      left_[count_] = left;
      right_[count_] = right;
      if (++count_ == join_.vector_size && !Flush()) return false;
    }
    return true;
  }

  bool Flush() {
    const Arena::Scope scope(batch_.arena());
    const size_t count = std::exchange(count_, 0);
    return join_.keeps_unmatched ? EmitMatchesOrNulls(count)
                                 : EmitMatches({left_, count}, {right_, count});
  }

  bool EmitMatches(Selection left, Selection right) {
    PairBatch pairs(batch_, left, table_.rows(), right);
    const Passed passed = conjuncts_->Select(pairs);
    return EmitThenRaise(pairs, passed.rows, passed.error, join_.emit);
  }

  bool EmitMatchesOrNulls(size_t count) {
    Arena& arena = batch_.arena();
    PairBatch pairs(batch_, {left_, count}, table_.rows(), {right_, count});
    auto* keep = arena.Allocate<uint8_t>(count);
    for (size_t i = 0; i < count; ++i) keep[i] = right_[i] != table_.null_row();
    const Selection real = SelectMarked(keep, count, arena);
    SelectedBatch real_pairs(pairs, real);
    const Passed passed = conjuncts_->Select(real_pairs);

    std::fill_n(keep, count, 0);
    for (size_t i = 0; i < passed.rows.count; ++i) keep[real[passed.rows[i]]] = 1;
    const size_t end = passed.error != nullptr ? real[passed.error_row] : count;
    for (size_t i = 0; i < end; ++i) {
      matched_ |= keep[i] != 0;
      if (right_[i] == table_.null_row()) keep[i] = !std::exchange(matched_, false);
    }
    return EmitThenRaise(pairs, SelectMarked(keep, end, arena), passed.error, join_.emit);
  }

  const Prepared& join_;
  const JoinTable& table_;
  Batch& batch_;
  const Conjuncts* conjuncts_ = nullptr;
  // The pairs that wait to be tested.
  uint32_t* left_ = nullptr;
  uint32_t* right_ = nullptr;
  size_t count_ = 0;
  bool matched_ = false;  // The left row that is still open has had a match.
};

}  // namespace

void Stream(const physical::HashJoin& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  const Operator& logical = *op.logical;
  const Expressions keys = CompileEach(method.keys.left, logical);
  const JoinTable table(method, op, keys, pipeline.execution());
  std::atomic<uint64_t> emitted = 0;
  const bool may_pass_cap = logical.properties().max_rows == kMaxRows;
  const auto emit_within_cap = [&](Batch& batch) {
    if (may_pass_cap && emitted.fetch_add(batch.rows()) + batch.rows() > kMaxRows) {
      Fail(ErrorCategory::kLimit, logical.span(), "a join may give at most {} rows", kMaxRows);
    }
    return emit(batch);
  };
  const Prepared join{table,
                      keys,
                      {method.keys.residual, logical},
                      {method.join.predicate.conjuncts, logical},
                      method.join.kind == JoinKind::kLeft,
                      pipeline.execution().settings.vector_size,
                      emit_within_cap};
  Stream(op.inputs[0], pipeline, [&](Batch& batch) { return Probe(join, batch).Run(); });
}

}  // namespace qe::vectorized
