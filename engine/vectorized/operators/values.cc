// The two sources that need no table: VALUES and series.
#include <exception>

#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// A series may be far too long to cut into morsels all at once.
constexpr uint64_t kMorselsAtOnce = 1024;

std::vector<Value> EvaluateRow(std::span<const ScalarExpr> cells, Site site, Arena& arena) {
  const Arena::Scope scope(arena);
  const Task task{0, 0, arena};
  const HeldRows no_columns;
  HeldBatch one_row(task, no_columns, 0, {nullptr, 1});
  const Expressions compiled = CompileEach(cells, site);
  std::vector<Value> row;
  for (const Vector& vector : EvaluateOrRaise(compiled, one_row)) row.push_back(vector.At(0));
  return row;
}

class GenerateSeriesBatch final : public Batch {
 public:
  GenerateSeriesBatch(const Task& task, size_t rows, int64_t first, int64_t step)
      : Batch(task, rows), first_(first), step_(step) {}

 private:
  Vector Load(ColumnId /*column*/, Selection selection) const override {
    auto* values = arena().Allocate<uint64_t>(selection.count);
    for (size_t i = 0; i < selection.count; ++i) values[i] = first_ + selection[i] * step_;
    return {Representation::kInt64, values};
  }

  // Unsigned, since a distance may pass 63 bits though no value does.
  uint64_t first_;
  uint64_t step_;
};

}  // namespace

void Stream(const Values& values, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  HeldRows held = NoRows(values.columns, *op.logical);
  Arena arena;
  std::exception_ptr failure;
  try {
    for (const std::vector<ScalarExpr>& cells : values.rows)
      held.data.PushRow(EvaluateRow(cells, {*op.logical, pipeline.execution()}, arena));
  } catch (const Error&) {
    failure = std::current_exception();
  }
  pipeline.Run(held, emit);
  if (failure != nullptr && !pipeline.satisfied()) std::rethrow_exception(failure);
}

void Stream(const GenerateSeries& series, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  if (pipeline.satisfied()) return;
  Arena arena;
  const std::vector<Value> ends = EvaluateRow(std::array{series.start, series.stop},
                                              {*op.logical, pipeline.execution()}, arena);
  const uint64_t rows = series.CountRows(ends[0], ends[1], op.logical->span());
  const uint64_t chunk =
      std::min<uint64_t>(pipeline.execution().settings.morsel_size, rows) * kMorselsAtOnce;
  for (uint64_t done = 0; done < rows && !pipeline.satisfied(); done += chunk) {
    pipeline.Run(std::array<size_t, 1>{std::min(chunk, rows - done)},
                 [&](const Task& task, size_t /*part*/, size_t begin, size_t count) {
                   const Int128 first = ends[0].integer() + Int128{series.step} * (done + begin);
                   GenerateSeriesBatch batch(task, count, static_cast<int64_t>(first), series.step);
                   return emit(batch);
                 });
  }
}

}  // namespace qe::vectorized
