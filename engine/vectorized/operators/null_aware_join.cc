// NOT IN by hashing alone. A left row's candidates are the right rows with its keys. It passes if
// there are none, or if its value is not NULL, none of theirs is, and none equals it.
#include "engine/vectorized/operators/join_table.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Keys are the candidates' equalities, and then the value.
class CandidateSets {
 public:
  CandidateSets(std::span<const Vector> keys, size_t rows, const std::vector<KeyShape>& shapes,
                const Threads& threads)
      : sets_({shapes.begin(), shapes.end() - 1}, keys.first(keys.size() - 1),
              keys.size() == 1 ? std::min<size_t>(rows, 1) : rows, threads),
        members_(shapes, keys, rows, threads),
        nulls_match_(shapes.size() - 1, false),
        has_null_(rows) {
    Arena arena;
    for (size_t row = 0; keys.back().nulls != nullptr && row < rows; ++row) {
      if (!keys.back().IsNull(row)) continue;
      const Arena::Scope scope(arena);
      has_null_[*sets_.Find(Sliced(keys.first(keys.size() - 1), row, arena), 1, arena)] = 1;
    }
  }

  Selection Passing(std::span<const Vector> keys, size_t rows, Arena& arena) const {
    const uint32_t* sets =
        FindUnlessNull(sets_, keys.first(keys.size() - 1), nulls_match_, rows, arena);
    const uint32_t* members = members_.Find(keys, rows, arena);
    auto* passes = arena.Allocate<uint8_t>(rows);
    for (size_t row = 0; row < rows; ++row) {
      if (sets[row] == KeyTable::kAbsent) {
        passes[row] = 1;
      } else {
        const bool is_open = has_null_[sets[row]] != 0 || keys.back().IsNull(row);
        passes[row] = is_open ? 0 : static_cast<uint8_t>(members[row] == KeyTable::kAbsent);
      }
    }
    return SelectMarked(passes, rows, arena);
  }

 private:
  KeyTable sets_;
  KeyTable members_;
  std::vector<bool> nulls_match_;
  std::vector<uint8_t> has_null_;  // By set.
};

}  // namespace

void Stream(const physical::NullAwareHashJoin& method, const PhysicalOperator& op,
            Pipeline& pipeline, Consumer emit) {
  Execution& execution = pipeline.execution();
  const Expressions probe_keys = CompileEach(method.keys.left, {*op.logical, execution});
  const Expressions build_keys = CompileEach(method.keys.right, {*op.logical, execution});
  const HeldRows right = CollectWithKeys(op.inputs[1], {}, build_keys, execution);
  const CandidateSets sets(KeysOf(right), right.data.rows, SharedShapes(build_keys, probe_keys),
                           execution.threads());
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    const Selection passing =
        sets.Passing(EvaluateEach(probe_keys, batch), batch.rows(), batch.arena());
    return EmitThenRaise(batch, passing, nullptr, emit);
  });
}

}  // namespace qe::vectorized
