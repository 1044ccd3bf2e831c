#include "engine/vectorized/executor.h"

#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

ColumnarBatch Collect(const PhysicalOperator& root, Execution& execution) {
  Pipeline pipeline(execution);
  Collector result(root, execution);
  Stream(root, pipeline, [&](Batch& batch) {
    result.Add(batch, {nullptr, batch.rows()});
    return true;
  });
  return std::move(result).Finish().data;
}

// In the oracle's order, so that of two that fail the same one is reported.
void Prepare(const PhysicalOperator& op, std::map<const Subplan*, PreparedSubplan>& prepared,
             Execution& execution) {
  for (const PhysicalSubplan& subplan : op.subplans) Prepare(subplan.root, prepared, execution);
  for (const PhysicalOperator& input : op.inputs) Prepare(input, prepared, execution);
  for (const auto& [logical, root] : op.subplans) {
    const auto [entry, is_new] = prepared.try_emplace(logical.get(), PreparedSubplan{&root});
    if (is_new && !logical->is_correlated()) entry->second.rows = RunSubplan(*logical, execution);
  }
}

}  // namespace

void Stream(const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::visit([&](const auto& method) { Stream(method, op, pipeline, emit); }, op.method);
}

ColumnarBatch RunSubplan(const Subplan& subplan, Execution& execution) {
  ColumnarBatch rows = Collect(*execution.subplans.at(&subplan).root, execution);
  if (subplan.kind == SubqueryKind::kScalar && rows.rows > 1) throw subplan.TooManyRows();
  return rows;
}

}  // namespace qe::vectorized

namespace qe {

ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings) {
  std::map<const Subplan*, vectorized::PreparedSubplan> subplans;
  vectorized::Execution execution{tables, pool, settings, subplans};
  vectorized::Prepare(root, subplans, execution);
  return vectorized::Collect(root, execution);
}

}  // namespace qe
