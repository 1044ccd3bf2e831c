#include "engine/vectorized/executor.h"

#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe {

void vectorized::Stream(const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::visit([&](const auto& method) { Stream(method, op, pipeline, emit); }, op.method);
}

ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings) {
  vectorized::Execution execution{tables, pool, settings};
  vectorized::Pipeline pipeline(execution);
  vectorized::Collector result(root, execution);
  Stream(root, pipeline, [&](vectorized::Batch& batch) {
    result.Add(batch, {nullptr, batch.rows()});
    return true;
  });
  return std::move(result).Finish().data;
}

}  // namespace qe
