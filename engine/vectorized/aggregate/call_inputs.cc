#include "engine/vectorized/aggregate/call_inputs.h"

namespace qe::vectorized {

ScalarExpr Masked(const AggregateCall& call, const ScalarExpr& expr) {
  return call.filter ? MakeIf(*call.filter, expr) : expr;
}

CallInputs::CallInputs(const AggregateCall& call, std::vector<ScalarExpr>& exprs)
    : argument(IndexOrAdd(exprs, Masked(call, call.argument))),
      skips_nulls(SkipsNulls(call.function)) {
  if (call.second && !ContractOf(call.function).second_is_constant)
    second = IndexOrAdd(exprs, Masked(call, *call.second));
  if (call.filter && !skips_nulls) filter = IndexOrAdd(exprs, Masked(call, MakeBoolean(true)));
  for (const SortKey& key : call.order) order.push_back(IndexOrAdd(exprs, Masked(call, key.expr)));
}

Arguments CallInputs::ArgumentsAt(std::span<const Vector> vectors, Selection rows,
                                  Arena& arena) const {
  return {Gathered(vectors[argument], rows, arena),
          second ? Gathered(vectors[*second], rows, arena) : Vector{}};
}

Selection CallInputs::Counted(std::span<const Vector> vectors, Selection rows, Arena& arena) const {
  const uint8_t* skipped = nullptr;
  if (filter || skips_nulls) skipped = vectors[filter.value_or(argument)].nulls;
  if (skipped == nullptr) return {nullptr, rows.count};
  auto* counts = arena.Allocate<uint8_t>(rows.count);
  for (size_t i = 0; i < rows.count; ++i) counts[i] = skipped[rows[i]] ^ 1;
  return SelectMarked(counts, rows.count, arena);
}

}  // namespace qe::vectorized
