// Inner and left joins. Candidate pairs are listed left row by left row, and tested a vector at a
// time.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/simd.h"
#include "engine/vectorized/operators/candidates.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// One left batch's pass through the join. Each step returns whether more rows are wanted.
class Probe {
 public:
  Probe(const BuiltJoin& join, Batch& batch, Consumer emit)
      : join_(join), table_(join.table), batch_(batch), emit_(emit), candidates_(join, batch) {}

  bool Run() {
    const bool keeps_unmatched = join_.kind == JoinKind::kLeft;
    if (table_.is_unique() && !candidates_.any_failed() && !keeps_unmatched) {
      return EmitSingleMatches(candidates_.ids());
    }
    left_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    right_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    const uint32_t null_row = table_.null_row();
    for (uint32_t row = 0; row < batch_.rows(); ++row) {
      for (const std::span<const uint32_t> rights : candidates_.Of(row)) {
        if (!Pair(row, rights)) return false;
      }
      // The pair with the row of NULLs closes a left row, and is kept if no other was.
      if (keeps_unmatched && !Pair(row, {&null_row, 1})) return false;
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
    return join_.kind == JoinKind::kLeft ? EmitMatchesOrNulls(count)
                                         : EmitMatches({left_, count}, {right_, count});
  }

  bool EmitMatches(Selection left, Selection right) {
    PairBatch pairs(batch_, left, table_.rows(), right);
    const Passed passed = candidates_.conjuncts().Select(pairs);
    return EmitThenRaise(pairs, passed.rows, passed.error, emit_);
  }

  bool EmitMatchesOrNulls(size_t count) {
    Arena& arena = batch_.arena();
    PairBatch pairs(batch_, {left_, count}, table_.rows(), {right_, count});
    auto* keep = arena.Allocate<uint8_t>(count);
    for (size_t i = 0; i < count; ++i) keep[i] = right_[i] != table_.null_row();
    const Selection real = SelectMarked(keep, count, arena);
    SelectedBatch real_pairs(pairs, real);
    const Passed passed = candidates_.conjuncts().Select(real_pairs);

    std::fill_n(keep, count, 0);
    for (size_t i = 0; i < passed.rows.count; ++i) keep[real[passed.rows[i]]] = 1;
    const size_t end = passed.error != nullptr ? real[passed.error_row] : count;
    for (size_t i = 0; i < end; ++i) {
      matched_ |= keep[i] != 0;
      if (right_[i] == table_.null_row()) keep[i] = !std::exchange(matched_, false);
    }
    return EmitThenRaise(pairs, SelectMarked(keep, end, arena), passed.error, emit_);
  }

  const BuiltJoin& join_;
  const JoinTable& table_;
  Batch& batch_;
  Consumer emit_;
  Candidates candidates_;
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
  const BuiltJoin join(method, op, pipeline.execution());
  std::atomic<uint64_t> emitted = 0;
  const bool may_pass_cap = logical.properties().max_rows == kMaxRows;
  const auto emit_within_cap = [&](Batch& batch) {
    if (may_pass_cap && emitted.fetch_add(batch.rows()) + batch.rows() > kMaxRows) {
      Fail(ErrorCategory::kLimit, logical.span(), "a join may give at most {} rows", kMaxRows);
    }
    return emit(batch);
  };
  Stream(op.inputs[0], pipeline,
         [&](Batch& batch) { return Probe(join, batch, emit_within_cap).Run(); });
}

}  // namespace qe::vectorized
