// NOT IN by hashing alone. A left row's candidates are the right rows with its keys. It passes if
// there are none, or if its value is not NULL, none of theirs is, and none equals it.
#include <algorithm>

#include "engine/vectorized/join/join_table.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Without equalities, all right rows are one set of candidates. They are partitioned by their
// value, so what holds of the whole set is found out beforehand.
struct WholeSet {
  bool has_rows;
  bool has_null;
};

// Keys are the candidates' equalities, and then the value.
class CandidateSets final : public Matcher {
 public:
  CandidateSets(const JoinInputs& inputs, WholeSet whole, HeldRows right, const Threads& threads)
      : inputs_(inputs),
        whole_(whole),
        right_(std::move(right)),
        members_(inputs.shapes, inputs.KeysOf(right_), right_.data.rows, threads),
        nulls_match_(inputs.shapes.size() - 1, false) {
    if (nulls_match_.empty()) return;
    const std::vector<Vector> keys = inputs.KeysOf(right_);
    const std::span equalities(keys.data(), keys.size() - 1);
    const size_t rows = right_.data.rows;
    sets_.emplace(std::vector(inputs.shapes.begin(), inputs.shapes.end() - 1), equalities, rows,
                  threads);
    has_null_.resize(rows);
    Arena arena;
    for (size_t row = 0; keys.back().nulls != nullptr && row < rows; ++row) {
      if (!keys.back().IsNull(row)) continue;
      const Arena::Scope scope(arena);
      has_null_[*sets_->Find(Sliced(equalities, row, arena), 1, arena)] = 1;
    }
  }

  bool Probe(Batch& left, ProbeNotes& notes, Consumer emit) override {
    Arena& arena = left.arena();
    const size_t rows = left.rows();
    const std::span<const Vector> keys = EvaluateEach(inputs_.left_keys, left);
    const uint32_t* sets =
        sets_ ? FindUnlessNull(*sets_, keys.first(keys.size() - 1), nulls_match_, rows, arena)
              : nullptr;
    const uint32_t* members = members_.Find(keys, rows, arena);
    auto* passes = arena.Filled<uint8_t>(rows, 1);
    for (size_t row = 0; row < rows; ++row) {
      if (sets_ ? sets[row] == KeyTable::kAbsent : !whole_.has_rows) continue;
      const bool is_open =
          (sets_ ? has_null_[sets[row]] != 0 : whole_.has_null) || keys.back().IsNull(row);
      passes[row] = !is_open && members[row] == KeyTable::kAbsent ? 1 : 0;
    }
    if (notes.matched == nullptr)
      return EmitThenRaise(left, SelectMarked(passes, rows, arena), nullptr, emit);
    for (size_t row = 0; row < rows; ++row) notes.matched[row] |= passes[row] ^ 1;
    return true;
  }

 private:
  const JoinInputs& inputs_;
  WholeSet whole_;
  HeldRows right_;
  KeyTable members_;
  std::vector<bool> nulls_match_;
  std::optional<KeyTable> sets_;     // If there are equalities.
  CountedVector<uint8_t> has_null_;  // By set.
};

}  // namespace

void Stream(const physical::NullAwareHashJoin& method, const PhysicalOperator& op,
            Pipeline& pipeline, Consumer emit) {
  JoinInputs inputs(op, method.keys, {}, pipeline.execution());
  const size_t value = inputs.shapes.size() - 1;
  inputs.partitioning_keys = std::max<size_t>(value, 1);
  const Pages& right = inputs.right.pages;
  const WholeSet whole{right.rows() > 0,
                       std::ranges::any_of(right.list(), [&](const PagePtr& page) {
                         return page->HasNulls(value);
                       })};
  const auto build = [&](HeldRows rows, const Threads& threads) -> std::unique_ptr<Matcher> {
    return std::make_unique<CandidateSets>(inputs, whole, std::move(rows), threads);
  };
  inputs.Run(build, pipeline, emit);
}

}  // namespace qe::vectorized
