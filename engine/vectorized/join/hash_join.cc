// Inner and outer joins. Candidate pairs are listed left row by left row, and tested a vector at a
// time.
#include <algorithm>

#include "engine/base/limits.h"
#include "engine/base/simd.h"
#include "engine/vectorized/join/candidates.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// For a FULL join, which right rows have had a match. Empty for any other.
using RightMatches = CountedVector<std::atomic<bool>>;

// One left batch's pass through the join. Each step returns whether more rows are wanted.
class PairProbe {
 public:
  PairProbe(const CompiledJoin& join, const JoinTable& table, RightMatches& right_matches,
            Batch& batch, ProbeNotes& notes, Consumer emit)
      : join_(join),
        table_(table),
        right_matches_(right_matches),
        batch_(batch),
        notes_(notes),
        emit_(emit),
        candidates_(join, table, batch),
        keeps_unmatched_(KeepsUnmatched(join.kind) && notes.matched == nullptr),
        tests_outer_pairs_(keeps_unmatched_ && (join.kind == JoinKind::kFull || !join.keys_decide ||
                                                candidates_.any_failed())) {}

  bool Run() {
    if (table_.is_unique() && !candidates_.any_failed() && !tests_outer_pairs_) {
      return keeps_unmatched_ ? EmitSingleMatchesOrNulls(candidates_.ids())
                              : EmitSingleMatches(candidates_.ids());
    }
    left_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    right_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    const uint32_t null_row = table_.null_row();
    for (uint32_t row = 0; row < batch_.rows(); ++row) {
      table_.Prefetch(candidates_.ids() + row, batch_.rows() - row);
      const std::span<const uint32_t> rights = candidates_.Of(row);
      if (!Pair(row, rights)) return false;
      // Where pairs are tested, the one with the row of NULLs closes each left row, and is kept if
      // no other was.
      if ((tests_outer_pairs_ || (keeps_unmatched_ && rights.empty())) &&
          !Pair(row, {&null_row, 1}))
        return false;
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

  bool EmitSingleMatchesOrNulls(const uint32_t* ids) {
    const size_t rows = batch_.rows();
    auto* right = batch_.arena().Allocate<uint32_t>(rows);
    std::replace_copy(ids, ids + rows, right, KeyTable::kAbsent, table_.null_row());
    return EmitMatches({nullptr, rows}, {right, rows});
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
    return tests_outer_pairs_ ? EmitMatchesOrNulls(count)
                              : EmitMatches({left_, count}, {right_, count});
  }

  bool EmitMatches(Selection left, Selection right) {
    PairBatch pairs(batch_, left, table_.rows(), right);
    join_.CountTested(left.count);
    const Passed passed = candidates_.conjuncts().Select(pairs);
    for (size_t i = 0; notes_.matched != nullptr && i < passed.rows.count; ++i) {
      notes_.matched[left[passed.rows[i]]] = 1;
      NoteRightMatch(right[passed.rows[i]]);
    }
    if (passed.error != nullptr) notes_.failed_row = left[passed.error_row];
    return EmitThenRaise(pairs, passed.rows, passed.error, emit_);
  }

  void NoteRightMatch(uint32_t row) {
    if (!right_matches_.empty()) right_matches_[row].store(true, std::memory_order_relaxed);
  }

  bool EmitMatchesOrNulls(size_t count) {
    Arena& arena = batch_.arena();
    PairBatch pairs(batch_, {left_, count}, table_.rows(), {right_, count});
    auto* keep = arena.Allocate<uint8_t>(count);
    for (size_t i = 0; i < count; ++i) keep[i] = right_[i] != table_.null_row();
    const Selection real = SelectMarked(keep, count, arena);
    SelectedBatch real_pairs(pairs, real);
    join_.CountTested(real.count);
    const Passed passed = candidates_.conjuncts().Select(real_pairs);

    std::fill_n(keep, count, 0);
    for (size_t i = 0; i < passed.rows.count; ++i) {
      keep[real[passed.rows[i]]] = 1;
      NoteRightMatch(right_[real[passed.rows[i]]]);
    }
    const size_t end = passed.error != nullptr ? real[passed.error_row] : count;
    for (size_t i = 0; i < end; ++i) {
      matched_ |= keep[i] != 0;
      if (right_[i] == table_.null_row()) keep[i] = !std::exchange(matched_, false);
    }
    if (passed.error != nullptr) notes_.failed_row = left_[end];
    return EmitThenRaise(pairs, SelectMarked(keep, end, arena), passed.error, emit_);
  }

  const CompiledJoin& join_;
  const JoinTable& table_;
  RightMatches& right_matches_;
  Batch& batch_;
  ProbeNotes& notes_;
  Consumer emit_;
  Candidates candidates_;
  bool keeps_unmatched_;
  bool tests_outer_pairs_;  // The keys alone do not say which left rows have a match.
  // The pairs that wait to be tested.
  uint32_t* left_ = nullptr;
  uint32_t* right_ = nullptr;
  size_t count_ = 0;
  bool matched_ = false;  // The left row that is still open has had a match.
};

class PairMatcher final : public Matcher {
 public:
  PairMatcher(const physical::HashJoin& method, const CompiledJoin& join, HeldRows right,
              const Threads& threads)
      : join_(join),
        table_(method, join.inputs, std::move(right), threads),
        right_matches_(join.kind == JoinKind::kFull ? table_.rows().data.rows : 0) {}

  bool Probe(Batch& left, ProbeNotes& notes, Consumer emit) override {
    return PairProbe(join_, table_, right_matches_, left, notes, emit).Run();
  }

  RightRows UnmatchedRight() const override {
    RightRows unmatched{&table_.rows()};
    for (uint32_t row = 0; row < right_matches_.size(); ++row) {
      if (!right_matches_[row]) unmatched.rows.push_back(row);
    }
    return unmatched;
  }

 private:
  const CompiledJoin& join_;
  JoinTable table_;
  RightMatches right_matches_;
};

}  // namespace

void Stream(const physical::HashJoin& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  const Operator& logical = *op.logical;
  CompiledJoin join(method, op, pipeline.execution());
  std::atomic<uint64_t> emitted = 0;
  const bool may_pass_cap = logical.properties().max_rows == kMaxRows;
  const auto emit_within_cap = [&](Batch& batch) {
    if (may_pass_cap && emitted.fetch_add(batch.rows()) + batch.rows() > kMaxRows) {
      Fail(ErrorCategory::kLimit, logical.span(), "a join may give at most {} rows", kMaxRows);
    }
    return emit(batch);
  };
  const auto build = [&](HeldRows right, const Threads& threads) -> std::unique_ptr<Matcher> {
    return std::make_unique<PairMatcher>(method, join, std::move(right), threads);
  };
  join.inputs.Run(build, pipeline, emit_within_cap);
}

}  // namespace qe::vectorized
