// Rows that are computed once, and read by name.
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

void Stream(const With& with, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  const PagedRows rows = Collect(op.inputs[0], pipeline.execution());
  const Sharing sharing(pipeline.execution(), with.name, rows);
  Stream(op.inputs[1], pipeline, emit);
}

void Stream(const Ref& ref, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::vector<Renamed> renamed;
  renamed.reserve(ref.items.size());
  for (const auto& [output, source] : ref.items)
    renamed.push_back({output.id(), source.id(), RepresentationOf(output, *op.logical)});
  pipeline.Run(*pipeline.execution().shared.at(ref.name), [&](Batch& batch) {
    RenamedBatch read(batch, renamed);
    return emit(read);
  });
}

}  // namespace qe::vectorized
