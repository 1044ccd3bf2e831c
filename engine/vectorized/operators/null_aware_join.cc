// NOT IN by hashing alone. A left row's candidates are the right rows with its keys. It passes if
// there are none, or if its value is not NULL, none of theirs is, and none equals it.
#include "engine/vectorized/operators/join_table.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Keys are the candidates' equalities, and then the value.
class CandidateSets {
 public:
  CandidateSets(const HeldRows& right, const std::vector<KeyShape>& shapes, size_t vector_size)
      : sets_({shapes.begin(), shapes.end() - 1}, right.data.rows),
        members_(shapes, right.data.rows),
        nulls_match_(shapes.size() - 1, false) {
    ForEachKeyBatch(right, shapes.size(), vector_size,
                    [&](std::span<const Vector> keys, size_t /*begin*/, size_t rows, Arena& arena) {
                      const uint32_t* sets = sets_.Insert(keys.first(keys.size() - 1), rows, arena);
                      members_.Insert(keys, rows, arena);
                      has_null_.resize(sets_.size());
                      for (size_t row = 0; row < rows; ++row) {
                        has_null_[sets[row]] |= keys.back().IsNull(row) ? 1 : 0;
                      }
                    });
    members_.Freeze();
  }

  Selection Passing(std::span<const Vector> keys, size_t rows, Arena& arena) const {
    const uint32_t* sets =
        FindUnlessNull(sets_, keys.first(keys.size() - 1), nulls_match_, rows, arena);
    const uint32_t* members = members_.Find(keys, rows, arena);
    auto* passes = arena.Allocate<uint8_t>(rows);
    for (size_t row = 0; row < rows; ++row) {
      passes[row] =
          sets[row] == KeyTable::kAbsent || (members[row] == KeyTable::kAbsent &&
                                             has_null_[sets[row]] == 0 && !keys.back().IsNull(row));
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
  const CandidateSets sets(CollectWithKeys(op.inputs[1], build_keys, execution),
                           SharedShapes(build_keys, probe_keys), execution.settings.vector_size);
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    const Selection passing =
        sets.Passing(EvaluateEach(probe_keys, batch), batch.rows(), batch.arena());
    return EmitThenRaise(batch, passing, nullptr, emit);
  });
}

}  // namespace qe::vectorized
