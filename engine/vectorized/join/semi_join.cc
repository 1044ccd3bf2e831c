// Semi and anti joins: each left row is marked if it has a match, and the marks select the batch.
#include <numeric>

#include "engine/base/watch.h"
#include "engine/vectorized/join/candidates.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

struct Matching {
  CompiledJoin join;
  // For NOT IN, a pair matches only if its membership is TRUE or NULL.
  Conjuncts membership;
  bool keys_decide;  // There is nothing else to test.
  bool can_fail;     // Then a row's first match does not spare it the other pairs.
};

// One left batch's pass through the join.
class Marker {
 public:
  Marker(const Matching& matching, const JoinTable& table, Batch& batch, ProbeNotes& notes,
         Consumer emit)
      : matching_(matching),
        join_(matching.join),
        table_(table),
        batch_(batch),
        notes_(notes),
        emit_(emit),
        candidates_(join_, table, batch),
        matched_(notes.matched != nullptr ? notes.matched
                                          : batch.arena().Filled<uint8_t>(batch.rows(), 0)) {}

  // Returns whether more rows are wanted.
  bool Run() {
    const size_t rows = batch_.rows();
    if (matching_.keys_decide && !candidates_.any_failed()) {
      std::transform(
          candidates_.ids(), candidates_.ids() + rows, matched_, matched_,
          [](uint32_t id, uint8_t before) { return before | (id != KeyTable::kAbsent ? 1 : 0); });
      return Emit(rows, nullptr);
    }
    left_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    right_ = batch_.arena().Allocate<uint32_t>(join_.vector_size);
    if (!matching_.can_fail && !candidates_.any_failed()) {
      MarkInPasses();
      return Emit(rows, nullptr);
    }
    for (uint32_t row = 0; row < rows; ++row) {
      if (!Pair(row, candidates_.Of(row))) return false;
    }
    return Test() && Emit(rows, nullptr);
  }

 private:
  // One match is enough, and mostly among the first few candidates. Only the rows that find none
  // there go on to more.
  void MarkInPasses() {
    auto* open = batch_.arena().Allocate<uint32_t>(batch_.rows());
    size_t open_count = batch_.rows();
    std::iota(open, open + open_count, 0);
    for (size_t most = 8; open_count > 0; most *= 16) {
      for (const uint32_t row : std::span(open, std::exchange(open_count, 0))) {
        if (matched_[row] != 0) continue;
        const std::span<const uint32_t> rights = candidates_.SomeOf(row, most);
        Pair(row, rights);
        if (rights.size() == most) open[open_count++] = row;
      }
      Test();
    }
  }

  bool Pair(uint32_t row, std::span<const uint32_t> rights) {
    for (size_t i = 0; i < rights.size() && (matched_[row] == 0 || matching_.can_fail); ++i) {
      left_[count_] = row;
      right_[count_] = rights[i];
      if (++count_ == join_.vector_size && !Test()) return false;
    }
    return true;
  }

  // Tests the waiting pairs. An error ends the batch: it is raised, or a LIMIT has had enough.
  bool Test() {
    const Arena::Scope scope(batch_.arena());
    const size_t count = std::exchange(count_, 0);
    PairBatch pairs(batch_, {left_, count}, table_.rows(), {right_, count});
    join_.CountTested(count);
    Checkpoint();
    const Passed found = candidates_.conjuncts().Select(pairs);
    SelectedBatch found_pairs(pairs, found.rows);
    const Passed open = matching_.membership.Select(found_pairs);
    for (size_t i = 0; i < open.rows.count; ++i) matched_[left_[found.rows[open.rows[i]]]] = 1;
    if (open.error != nullptr) return Emit(left_[found.rows[open.error_row]], open.error);
    return found.error == nullptr || Emit(left_[found.error_row], found.error);
  }

  bool Emit(size_t rows, const RowError* error) {
    if (error != nullptr) notes_.failed_row = rows;
    if (notes_.matched != nullptr) return EmitThenRaise(batch_, {nullptr, 0}, error, emit_);
    if (join_.kind != JoinKind::kSemi) {
      std::transform(matched_, matched_ + rows, matched_, std::logical_not());
    }
    return EmitThenRaise(batch_, SelectMarked(matched_, rows, batch_.arena()), error, emit_);
  }

  const Matching& matching_;
  const CompiledJoin& join_;
  const JoinTable& table_;
  Batch& batch_;
  ProbeNotes& notes_;
  Consumer emit_;
  Candidates candidates_;
  uint8_t* matched_;
  // The pairs that wait to be tested.
  uint32_t* left_ = nullptr;
  uint32_t* right_ = nullptr;
  size_t count_ = 0;
};

class SemiMatcher final : public Matcher {
 public:
  SemiMatcher(const physical::SemiJoin& method, const Matching& matching, HeldRows right,
              const Threads& threads)
      : matching_(matching), table_(method, matching.join.inputs, std::move(right), threads) {}

  bool Probe(Batch& left, ProbeNotes& notes, Consumer emit) override {
    return Marker(matching_, table_, left, notes, emit).Run();
  }

 private:
  const Matching& matching_;
  JoinTable table_;
};

}  // namespace

void Stream(const physical::SemiJoin& method, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  std::vector<ScalarExpr> not_false;
  if (const std::optional<ScalarExpr>& membership = method.join.membership) {
    not_false.push_back(MakeCondition(expr::Coalesce{}, {*membership, MakeBoolean(true)}, {}));
  }
  Matching matching{{method, op, pipeline.execution()},
                    {not_false, {*op.logical, pipeline.execution()}},
                    method.keys.residual.empty() && not_false.empty(),
                    CanFail(*op.logical)};
  JoinInputs& inputs = matching.join.inputs;
  const auto build = [&](HeldRows right, const Threads& threads) -> std::unique_ptr<Matcher> {
    return std::make_unique<SemiMatcher>(method, matching, std::move(right), threads);
  };
  inputs.Run(build, pipeline, emit);
}

}  // namespace qe::vectorized
