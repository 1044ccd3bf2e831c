#include "engine/vectorized/collector.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

void Stream(const Values& values, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  HeldRows held{values.columns};
  for (const Column& column : values.columns)
    held.data.columns.emplace_back(RepresentationOf(column, *op.logical));
  Arena arena;
  const Task task{0, 0, arena};
  const HeldRows no_columns;
  for (const std::vector<ScalarExpr>& cells : values.rows) {
    const Arena::Scope scope(arena);
    HeldBatch one_row(task, no_columns, 0, {nullptr, 1});
    const Expressions compiled = CompileEach(cells, {*op.logical, pipeline.execution()});
    const std::span<Vector> vectors = EvaluateOrRaise(compiled, one_row);
    for (size_t i = 0; i < vectors.size(); ++i) {
      FlatColumn& column = held.data.columns[i];
      column.Append(Converted(vectors[i], column.representation(), 1, arena).values,
                    vectors[i].nulls, 1);
    }
  }
  pipeline.Run(held, 0, values.rows.size(), nullptr, emit);
}

}  // namespace qe::vectorized
