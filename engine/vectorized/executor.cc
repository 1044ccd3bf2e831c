#include "engine/vectorized/executor.h"

#include "engine/base/overloaded.h"
#include "engine/base/watch.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/promql/executor.h"

namespace qe::vectorized {
namespace {

using PreparedSubplans = std::map<const Subplan*, PreparedSubplan>;

// Prepares subplans in the oracle's order, so that if two fail, both engines report the same one.
void Prepare(const PhysicalOperator& op, PreparedSubplans& prepared, Execution& execution) {
  for (const PhysicalSubplan& subplan : op.subplans) Prepare(subplan.root, prepared, execution);
  for (const PhysicalOperator& input : op.inputs) Prepare(input, prepared, execution);
  for (const auto& [logical, root] : op.subplans) {
    const auto [entry, is_new] = prepared.try_emplace(logical.get(), PreparedSubplan{&root});
    if (is_new && !logical->is_correlated()) entry->second.rows = RunSubplan(*logical, execution);
  }
}

// The With operators at the root run before the subqueries below them, which may read their rows.
ColumnarBatch RunRoot(const PhysicalOperator& root, PreparedSubplans& prepared,
                      Execution& execution) {
  const auto* with = std::get_if<With>(&root.method);
  Prepare(with != nullptr ? root.inputs[0] : root, prepared, execution);
  if (with == nullptr) return Collect(root, execution).data;
  const HeldRows shared = Collect(root.inputs[0], execution);
  const Sharing sharing(execution, with->name, shared);
  ColumnarBatch result = RunRoot(root.inputs[1], prepared, execution);
  if (execution.counts != nullptr) (*execution.counts)[root.logical.get()] = result.rows;
  return result;
}

}  // namespace

void Stream(const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  RowCounts* counts = pipeline.execution().counts;
  const auto watched = [&](Batch& batch) {
    Checkpoint();
    if (counts != nullptr) (*counts)[op.logical.get()] += batch.rows();
    return emit(batch);
  };
  const Consumer consumer = watched;
  std::visit(Overloaded{
                 [&](const auto& method) { Stream(method, op, pipeline, consumer); },
                 [](const physical::OverSteps&) { FailInvariant("PromQL runs on matrices"); },
             },
             op.method);
}

ColumnarBatch RunSubplan(const Subplan& subplan, Execution& execution) {
  ColumnarBatch rows = Collect(*execution.subplans.at(&subplan).root, execution).data;
  if (subplan.kind == SubqueryKind::kScalar && rows.rows > 1) throw subplan.TooManyRows();
  return rows;
}

}  // namespace qe::vectorized

namespace qe {

namespace {

ColumnarBatch Execute(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                      VectorSettings settings, RowCounts* counts) {
  vectorized::PreparedSubplans subplans;
  vectorized::Execution execution{tables, pool, settings, subplans, counts};
  return vectorized::RunRoot(root, subplans, execution);
}

}  // namespace

ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings) {
  return Execute(root, tables, pool, settings, nullptr);
}

RowCounts CountRows(const PhysicalOperator& root, const Tables& tables) {
  ThreadPool one_thread(1);
  RowCounts counts;
  if (LanguageOf(*root.logical) == Language::kPromql) {
    ExecutePromql(root, tables, one_thread, {}, &counts);
  } else {
    Execute(root, tables, one_thread, {}, &counts);
  }
  return counts;
}

}  // namespace qe
