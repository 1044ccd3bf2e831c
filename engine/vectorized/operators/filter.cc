#include "engine/vectorized/conjuncts.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

void Stream(const Filter& filter, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  const Conjuncts conjuncts(filter.predicate.conjuncts, {*op.logical, pipeline.execution()});
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    const Passed passed = conjuncts.Select(batch);
    return EmitThenRaise(batch, passed.rows, passed.error, emit);
  });
}

}  // namespace qe::vectorized
