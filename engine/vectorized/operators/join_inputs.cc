#include "engine/vectorized/operators/join_inputs.h"

#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Whether so many keys may well rule out much of the target, or else cost little beside its scan.
bool IsWorthFiltering(size_t keys, const KeyTarget& target) {
  constexpr double kMostKeys = 0.75;
  constexpr size_t kScannedPerKey = 32;
  const Scan& scan = std::get<physical::Scan>(target.scan->method);
  const TableStatistics& statistics = *scan.table->statistics;
  return keys * kScannedPerKey < statistics.rows ||
         static_cast<double>(keys) <
             kMostKeys * statistics.columns[scan.ordinals[target.column]].distinct;
}

JoinTable Built(const physical::HashJoin& method, const BuiltJoin& join, Execution& execution) {
  std::optional<KeyFiltering> filtering;
  if (join.left) filtering.emplace(join.op, 1, KeysOf(*join.left), join.left->data.rows, execution);
  return {method, join.op, join.keys, execution};
}

}  // namespace

KeyFiltering::KeyFiltering(const PhysicalOperator& join, size_t side, std::span<const Vector> keys,
                           size_t rows, Execution& execution)
    : execution_(execution), others_(execution.key_filters.size()) {
  if (!execution.may_skip_rows()) return;
  for (const KeyTarget& target : KeyTargetsOf(join, side)) {
    const Vector& key = keys[target.key];
    const bool wants_nulls = key.nulls != nullptr && HashJoinOf(join)->keys.nulls_match[target.key];
    if (wants_nulls || key.representation != Representation::kInt64 ||
        !execution.settings.Takes(FastPath::kKeyFilter, IsWorthFiltering(rows, target))) {
      continue;
    }
    const auto filter = filters_.try_emplace(target.key, key, rows, execution.threads()).first;
    execution.key_filters.emplace_back(target, &filter->second);
  }
}

BuiltJoin::BuiltJoin(const physical::HashJoin& method, const PhysicalOperator& op,
                     Execution& execution)
    : op(op),
      kind(method.join.kind),
      vector_size(execution.settings.vector_size),
      keys(CompileEach(method.keys.left, {*op.logical, execution})),
      left(execution.settings.Notes(FastPath::kLeftFirst, method.left_first)
               ? std::optional(CollectWithKeys(op.inputs[0], op.inputs[0].live, keys, execution))
               : std::nullopt),
      table(Built(method, *this, execution)),
      residual(method.keys.residual, {*op.logical, execution}),
      whole(method.join.predicate.conjuncts, {*op.logical, execution}),
      keys_decide(method.keys.residual.empty()) {}

void BuiltJoin::StreamLeft(Pipeline& pipeline, Consumer probe) const {
  if (left) return pipeline.Run(*left, probe);
  const KeyFiltering filtering(op, 0, KeysOf(table.rows()), table.rows().data.rows,
                               pipeline.execution());
  Stream(op.inputs[0], pipeline, probe);
}

}  // namespace qe::vectorized
