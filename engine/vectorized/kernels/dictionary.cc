// An expression of one string column runs once for each entry of its dictionary, where that is
// much shorter than the batch.
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

class EntriesBatch final : public Batch {
 public:
  EntriesBatch(const Task& task, const Coded& coded)
      : Batch(task, coded.size), entries_(coded.entries) {}

 private:
  Vector Load(ColumnId /*column*/, Selection selection) const override {
    return Gathered(entries_, selection, arena());
  }

  Vector entries_;
};

}  // namespace

ExpressionPtr OverDictionary(const ScalarExpr& expr, ExpressionPtr compiled) {
  if (expr.args().empty() || expr.has_subquery()) return compiled;
  std::optional<ColumnId> only;
  const bool reads_others = AnyColumn(expr, [&](const Column& column) {
    return column.type() != kVarchar ||
           std::exchange(only, column.id()).value_or(column.id()) != column.id();
  });
  if (reads_others || !only) return compiled;
  const Node node{expr, compiled->facts()};
  return MakeExpression(node, [column = *only, inner = std::move(compiled)](Batch& batch) {
    const std::optional<Coded> coded =
        batch.Codes(column, {nullptr, batch.rows()}, batch.rows() / 2);
    if (!coded) return inner->Operand(batch);
    EntriesBatch entries(batch.task(), *coded);
    return Gathered(inner->Evaluate(entries), {coded->codes, batch.rows()}, batch.arena());
  });
}

}  // namespace qe::vectorized
