#include "engine/base/limits.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {

void Stream(const physical::Sort& sort, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  Expressions keys;
  for (const SortKey& key : sort.keys)
    keys.push_back(Compile(key.expr, {*op.logical, pipeline.execution()}));
  Pipeline input(pipeline.execution());
  Collector collector(op.inputs[0], pipeline.execution(), RepresentationsOf(keys));
  Stream(op.inputs[0], input, [&](Batch& batch) {
    const std::span<const Vector> vectors = EvaluateOrRaise(keys, batch);
    // A row that is not among its batch's first cannot be among the first of all.
    Selection kept{nullptr, batch.rows()};
    if (sort.top < batch.rows())
      kept = Sorter(sort.keys, vectors, batch.arena()).First(sort.top, batch.rows());
    collector.Add(batch, kept, vectors);
    return true;
  });

  const HeldRows held = std::move(collector).Finish();
  if (held.data.rows > kMaxHeldRows) FailHoldingTooManyRows();
  const std::vector<Vector> vectors = ViewsOf(std::span(held.data.columns).last(keys.size()));
  Arena arena;
  const Selection order = Sorter(sort.keys, vectors, arena).First(sort.top, held.data.rows);
  pipeline.Run(held, 0, order.count, order.rows, emit);
}

}  // namespace qe::vectorized
