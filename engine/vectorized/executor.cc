#include "engine/vectorized/executor.h"

#include "engine/base/overloaded.h"
#include "engine/base/watch.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/promql/executor.h"

namespace qe::vectorized {
namespace {

using PreparedSubplans = std::map<const Subplan*, PreparedSubplan>;

Meter* MeterOf(const PhysicalOperator& op, const Execution& execution) {
  return execution.meters == nullptr ? nullptr : &execution.meters->at(op.logical.get());
}

// Prepares subplans in the oracle's order, so that if two fail, both engines report the same one.
void Prepare(const PhysicalOperator& op, PreparedSubplans& prepared, Execution& execution) {
  for (const PhysicalSubplan& subplan : op.subplans) Prepare(subplan.root, prepared, execution);
  for (const PhysicalOperator& input : op.inputs) Prepare(input, prepared, execution);
  for (const auto& [logical, root] : op.subplans) {
    const auto [entry, is_new] = prepared.try_emplace(logical.get(), PreparedSubplan{&root});
    if (is_new && !logical->is_correlated()) entry->second.rows = RunSubplan(*logical, execution);
  }
}

using RunBody = absl::FunctionRef<void(const PhysicalOperator& body, Execution& execution)>;

// The With operators at the root run before the subqueries below them, which may read their rows.
void RunRoot(const PhysicalOperator& root, PreparedSubplans& prepared, Execution& execution,
             RunBody run) {
  const auto* with = std::get_if<With>(&root.method);
  Prepare(with != nullptr ? root.inputs[0] : root, prepared, execution);
  if (with == nullptr) return run(root, execution);
  const Meter::Scope metered(MeterOf(root, execution));
  const PagedRows shared = Collect(root.inputs[0], execution);
  const Sharing sharing(execution, with->name, shared);
  RunRoot(root.inputs[1], prepared, execution, run);
  if (Profile* counts = execution.counts)
    counts->operators[root.logical.get()] = counts->Of(*root.inputs[1].logical);
}

uint64_t RowsScanned(const PhysicalOperator& op) {
  const auto* scan = std::get_if<physical::Scan>(&op.method);
  uint64_t rows = scan != nullptr && scan->table->statistics ? scan->table->statistics->rows : 0;
  for (const PhysicalOperator& input : op.inputs) rows += RowsScanned(input);
  for (const PhysicalSubplan& subplan : op.subplans) rows += RowsScanned(subplan.root);
  return rows;
}

void Execute(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
             VectorSettings settings, RunBody run, Profile* counts = nullptr,
             Meters* meters = nullptr) {
  PreparedSubplans subplans;
  Execution execution{tables, pool, settings, subplans, counts, {}, meters};
  ExpectReading(RowsScanned(root));
  RunRoot(root, subplans, execution, run);
}

void StreamInWaves(const PhysicalOperator& body, Execution& execution,
                   absl::FunctionRef<void(const Pages&)> take) {
  Pipeline pipeline(execution);
  Collector collector(body, execution);
  const auto drain = [&](size_t last_morsel) {
    const Pages pages = collector.TakeThrough(last_morsel);
    if (pages.rows() > 0) take(pages);
    return pages.bytes();
  };
  pipeline.RunInWaves([&] { return drain(SIZE_MAX); });
  try {
    Stream(body, pipeline, [&](Batch& batch) {
      collector.Add(batch, {nullptr, batch.rows()});
      return true;
    });
  } catch (const Error&) {
    if (const std::optional<size_t> failed = pipeline.failed_morsel()) drain(*failed);
    throw;
  }
}

}  // namespace

void Stream(const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  Profile* counts = pipeline.execution().counts;
  OperatorProfile* counted = counts == nullptr ? nullptr : &counts->operators[op.logical.get()];
  Meter* const consumer_meter = Meter::Current();
  const Meter::Scope metered(MeterOf(op, pipeline.execution()));
  const uint64_t rows_before = counted == nullptr ? 0 : counted->rows;
  const auto watched = [&](Batch& batch) {
    Checkpoint();
    if (counted != nullptr) counted->rows += batch.rows();
    const Meter::Scope consuming(consumer_meter);
    return emit(batch);
  };
  const Consumer consumer = watched;
  std::visit(Overloaded{
                 [&](const auto& method) { Stream(method, op, pipeline, consumer); },
                 [](const physical::OverSteps&) { FailInvariant("PromQL runs on matrices"); },
             },
             op.method);
  if (counted == nullptr) return;
  ++counted->runs;
  const auto* sort = std::get_if<physical::Sort>(&op.method);
  counted->is_cut_short |=
      pipeline.satisfied() || (sort != nullptr && counted->rows - rows_before == sort->top);
}

ColumnarBatch RunSubplan(const Subplan& subplan, Execution& execution) {
  Pages rows = Collect(*execution.subplans.at(&subplan).root, execution).pages;
  if (subplan.kind == SubqueryKind::kScalar && rows.rows() > 1) throw subplan.TooManyRows();
  return Flatten(std::move(rows), execution.threads());
}

}  // namespace qe::vectorized

namespace qe {

Pages SpoolVectorized(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                      VectorSettings settings) {
  Pages rows;
  vectorized::Execute(root, tables, pool, settings,
                      [&](const PhysicalOperator& body, vectorized::Execution& execution) {
                        rows = Collect(body, execution).pages;
                      });
  return rows;
}

ColumnarBatch ExecuteVectorized(const PhysicalOperator& root, const Tables& tables,
                                ThreadPool& pool, VectorSettings settings) {
  return vectorized::Flatten(SpoolVectorized(root, tables, pool, settings), {&pool, settings});
}

void StreamVectorized(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
                      VectorSettings settings, absl::FunctionRef<void(const Pages&)> take) {
  vectorized::Execute(root, tables, pool, settings,
                      [&](const PhysicalOperator& body, vectorized::Execution& execution) {
                        vectorized::StreamInWaves(body, execution, take);
                      });
}

void RunUnread(const PhysicalOperator& root, const Tables& tables, ThreadPool& pool,
               Profile* counts, vectorized::Meters* meters) {
  if (LanguageOf(*root.logical) == Language::kPromql) {
    ExecutePromql(root, tables, pool, {}, counts);
    return;
  }
  const auto run = [](const PhysicalOperator& body, vectorized::Execution& execution) {
    vectorized::StreamInWaves(body, execution, [](const Pages&) {});
  };
  vectorized::Execute(root, tables, pool, {}, run, counts, meters);
}

}  // namespace qe
