#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

void Stream(const Project& project, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::vector<Renamed> renamed;
  std::vector<std::pair<ColumnId, ExpressionPtr>> computed;
  for (const auto& [output, expr] : project.items) {
    if (const Column* input = expr.AsColumn()) {
      renamed.push_back({output.id(), input->id(), RepresentationOf(output, *op.logical)});
    } else {
      computed.emplace_back(output.id(), Compile(expr, {*op.logical, pipeline.execution()}));
    }
  }
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    RenamedBatch projected(batch, renamed);
    FirstError first(batch.rows());
    for (const auto& [output, expression] : computed) {
      Vector vector = expression->Evaluate(batch);
      first.Note(vector);
      vector.errors = nullptr;  // No row that is passed on has one.
      projected.Remember(output, vector);
    }
    return EmitThenRaise(projected, {nullptr, first.rows_before()}, first.error(), emit);
  });
}

}  // namespace qe::vectorized
