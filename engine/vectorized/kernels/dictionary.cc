// An expression of one string column runs once for each entry of its dictionary, where that is
// much shorter than the batch.
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

class EntriesBatch final : public Batch {
 public:
  EntriesBatch(const Task& task, const Vector& entries, size_t size)
      : Batch(task, size), entries_(entries) {}

 private:
  Vector Load(ColumnId /*column*/, Selection selection) const override {
    return Gathered(entries_, selection, arena());
  }

  Vector entries_;
};

// Only on the entries that some row has. What is proven of the column need not hold of the others.
Vector EvaluateByEntry(const Expression& expression, const Coded& coded, const Batch& batch) {
  Arena& arena = batch.arena();
  const Selection codes{coded.codes, batch.rows()};
  auto* is_used = arena.Filled<uint8_t>(coded.size, 0);
  for (size_t row = 0; row < codes.count; ++row) is_used[codes.rows[row]] = 1;
  const Selection used = SelectMarked(is_used, coded.size, arena);
  auto* place_of_entry = arena.Filled<uint32_t>(coded.size, 0);
  for (uint32_t place = 0; place < used.count; ++place) place_of_entry[used[place]] = place;
  EntriesBatch entries(batch.task(), Gathered(coded.entries, used, arena), used.count);
  return Gathered(Gathered(expression.Evaluate(entries), {place_of_entry, coded.size}, arena),
                  codes, arena);
}

}  // namespace

ExpressionPtr OverDictionary(const ScalarExpr& expr, ExpressionPtr compiled,
                             VectorSettings settings) {
  if (expr.args().empty() || expr.has_subquery()) return compiled;
  std::optional<ColumnId> only;
  const bool reads_others = AnyColumn(expr, [&](const Column& column) {
    return !IsHeldAsBytes(column.type()) ||
           std::exchange(only, column.id()).value_or(column.id()) != column.id();
  });
  if (reads_others || !only) return compiled;
  const Node node{expr, compiled->facts()};
  return MakeExpression(node,
                        [settings, column = *only, inner = std::move(compiled)](Batch& batch) {
                          const std::optional<Coded> coded =
                              batch.Codes(column, {nullptr, batch.rows()}, batch.rows() / 2);
                          return settings.Notes(FastPath::kByDictionary, coded.has_value())
                                     ? EvaluateByEntry(*inner, *coded, batch)
                                     : inner->Operand(batch);
                        });
}

}  // namespace qe::vectorized
