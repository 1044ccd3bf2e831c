#include "engine/vectorized/operators/join_table.h"

#include <algorithm>
#include <numeric>

#include "engine/base/limits.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

HeldRows CollectWithKeys(const PhysicalOperator& input, const Expressions& keys,
                         Execution& execution) {
  std::vector<Representation> representations = RepresentationsOf(keys);
  representations.push_back(Representation::kByte);
  Pipeline pipeline(execution);
  Collector collector(input, execution, representations);
  Stream(input, pipeline, [&](Batch& batch) {
    const std::span extras(batch.arena().Allocate<Vector>(representations.size()),
                           representations.size());
    auto* failed = batch.arena().Filled<uint8_t>(batch.rows(), 0);
    for (size_t i = 0; i < keys.size(); ++i) {
      extras[i] = keys[i]->Evaluate(batch);
      for (size_t row = 0; extras[i].errors != nullptr && row < batch.rows(); ++row) {
        if (extras[i].errors[row] != nullptr) failed[row] = 1;
      }
    }
    extras.back() = {Representation::kByte, failed, failed};
    collector.Add(batch, {nullptr, batch.rows()}, extras);
    return true;
  });
  return std::move(collector).Finish();
}

void ForEachKeyBatch(
    const HeldRows& held, size_t key_count, size_t vector_size,
    absl::FunctionRef<void(std::span<const Vector> keys, size_t begin, size_t rows, Arena&)>
        visit) {
  if (held.data.rows > kMaxHeldRows) FailHoldingTooManyRows();
  std::vector<Vector> keys(key_count);
  Arena arena;
  for (size_t begin = 0; begin < held.data.rows; begin += vector_size) {
    const Arena::Scope scope(arena);
    for (size_t i = 0; i < key_count; ++i)
      keys[i] = ViewOf(held.data.columns[held.columns.size() + i], begin);
    visit(keys, begin, std::min(vector_size, held.data.rows - begin), arena);
  }
}

std::vector<KeyShape> SharedShapes(const Expressions& build_keys, const Expressions& probe_keys) {
  std::vector<KeyShape> shapes;
  for (size_t i = 0; i < build_keys.size(); ++i) {
    const Facts& build = build_keys[i]->facts();
    const Facts& probe = probe_keys[i]->facts();
    shapes.push_back(KeyShape::Of(build_keys[i]->type(),
                                  {build.range.Hull(probe.range), build.not_null && probe.not_null,
                                   build.can_fail || probe.can_fail}));
  }
  return shapes;
}

JoinTable::JoinTable(const physical::HashJoin& method, const PhysicalOperator& op,
                     const Expressions& probe_keys, Execution& execution)
    : JoinTable(CompileEach(method.keys.right, {*op.logical, execution}), method, op, probe_keys,
                execution) {}

JoinTable::JoinTable(const Expressions& build_keys, const physical::HashJoin& method,
                     const PhysicalOperator& op, const Expressions& probe_keys,
                     Execution& execution)
    : rows_(CollectWithKeys(op.inputs[1], build_keys, execution)),
      keys_(SharedShapes(build_keys, probe_keys), rows_.data.rows),
      nulls_match_(method.keys.nulls_match) {
  Index(build_keys.size(), execution.settings.vector_size);
  std::vector<FlatColumn>& columns = rows_.data.columns;
  columns.erase(columns.begin() + rows_.columns.size(), columns.end());
  if (KeepsUnmatched(method.join.kind)) std::ranges::for_each(columns, &FlatColumn::PushNull);
}

void JoinTable::Index(size_t key_count, size_t vector_size) {
  const size_t rows = rows_.data.rows;
  std::vector<uint32_t> ids(rows);
  ForEachKeyBatch(rows_, key_count, vector_size,
                  [&](std::span<const Vector> keys, size_t begin, size_t count, Arena& arena) {
                    std::copy_n(keys_.Insert(keys, count, arena), count, &ids[begin]);
                  });
  keys_.Freeze();

  // A counting sort, from the back so that it is stable.
  starts_.resize(keys_.size() + 1);
  for (const uint32_t id : ids) ++starts_[id];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  by_key_.resize(rows);
  for (size_t row = rows; row-- > 0;) by_key_[--starts_[ids[row]]] = row;

  const FlatColumn& failed = rows_.data.columns.back();
  for (size_t row = 0; failed.nulls() != nullptr && row < rows; ++row) {
    if (failed.IsNull(row)) failed_.push_back(row);
  }
}

const uint32_t* FindUnlessNull(const KeyTable& table, std::span<const Vector> keys,
                               const std::vector<bool>& nulls_match, size_t rows, Arena& arena) {
  uint32_t* ids = table.Find(keys, rows, arena);
  for (size_t i = 0; i < keys.size(); ++i) {
    const uint8_t* nulls = keys[i].nulls;
    if (nulls == nullptr || nulls_match[i]) continue;
    for (size_t row = 0; row < rows; ++row)
      ids[row] = nulls[row] != 0 ? KeyTable::kAbsent : ids[row];
  }
  return ids;
}

}  // namespace qe::vectorized
