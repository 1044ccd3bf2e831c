#include <algorithm>

#include "engine/vectorized/expression.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

struct Renamed {
  ColumnId output;
  ColumnId input;
};

// Columns that are only passed on stay lazy.
class ProjectedBatch final : public Batch {
 public:
  ProjectedBatch(const Batch& input, std::span<const Renamed> renamed)
      : Batch(input.task(), input.rows()), input_(input), renamed_(renamed) {}

  using Batch::Remember;

 private:
  Vector Load(ColumnId column, Selection selection) const override {
    return input_.Gather(std::ranges::find(renamed_, column, &Renamed::output)->input, selection);
  }

  const Batch& input_;
  std::span<const Renamed> renamed_;
};

}  // namespace

void Stream(const Project& project, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  std::vector<Renamed> renamed;
  std::vector<std::pair<ColumnId, ExpressionPtr>> computed;
  for (const auto& [output, expr] : project.items) {
    if (const Column* input = expr.AsColumn()) {
      renamed.push_back({output.id(), input->id()});
    } else {
      computed.emplace_back(output.id(), Compile(expr, {*op.logical, pipeline.execution()}));
    }
  }
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    ProjectedBatch projected(batch, renamed);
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
