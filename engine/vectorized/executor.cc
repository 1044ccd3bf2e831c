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
  RowCounts* counts = pipeline.execution().counts;
  const auto count_and_emit = [&](Batch& batch) {
    (*counts)[op.logical.get()] += batch.rows();
    return emit(batch);
  };
  const Consumer consumer = counts == nullptr ? emit : Consumer(count_and_emit);
  std::visit([&](const auto& method) { Stream(method, op, pipeline, consumer); }, op.method);
}

ColumnarBatch RunSubplan(const Subplan& subplan, Execution& execution) {
  ColumnarBatch rows = Collect(*execution.subplans.at(&subplan).root, execution);
  if (subplan.kind == SubqueryKind::kScalar && rows.rows > 1) throw subplan.TooManyRows();
  return rows;
}

}  // namespace qe::vectorized

namespace qe {

namespace {

ColumnarBatch Execute(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                      VectorSettings settings, RowCounts* counts) {
  std::map<const Subplan*, vectorized::PreparedSubplan> subplans;
  vectorized::Execution execution{tables, pool, settings, subplans, counts};
  vectorized::Prepare(root, subplans, execution);
  return vectorized::Collect(root, execution);
}

}  // namespace

ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings) {
  return Execute(root, tables, pool, settings, nullptr);
}

RowCounts CountRows(const PhysicalOperator& root, const Tables& tables) {
  ThreadPool one_thread(1);
  RowCounts counts;
  Execute(root, tables, one_thread, {}, &counts);
  return counts;
}

}  // namespace qe
