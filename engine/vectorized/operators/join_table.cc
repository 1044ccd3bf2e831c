#include "engine/vectorized/operators/join_table.h"

#include <algorithm>

#include "engine/plan/model/column_set.h"
#include "engine/vectorized/collector.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// Unless a key can fail, no pair is tested for the keys' equalities again.
std::vector<Column> ColumnsReadLater(const physical::HashJoin& method, const PhysicalOperator& op) {
  std::vector<Column> columns = op.inputs[1].live;
  if (method.keys.is_screened || method.join.membership || CanFail(*op.logical)) return columns;
  ColumnSet read;
  for (const Column& column : op.live) read.insert(column.id());
  for (const ScalarExpr& conjunct : method.keys.residual)
    ForEachColumn(conjunct, [&](const Column& column) { read.insert(column.id()); });
  std::erase_if(columns, [&](const Column& column) { return !read.contains(column.id()); });
  return columns;
}

}  // namespace

HeldRows CollectWithKeys(const PhysicalOperator& input, std::vector<Column> columns,
                         const Expressions& keys, Execution& execution) {
  std::vector<Representation> representations = RepresentationsOf(keys);
  representations.push_back(Representation::kByte);
  Pipeline pipeline(execution);
  Collector collector(input, std::move(columns), execution, representations);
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

std::vector<Vector> KeysOf(const HeldRows& with_keys) {
  const std::span arrays(with_keys.data.columns);
  return ViewsOf(arrays.first(arrays.size() - 1).subspan(with_keys.columns.size()));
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
    : rows_(CollectWithKeys(op.inputs[1], ColumnsReadLater(method, op), build_keys, execution)),
      keys_(SharedShapes(build_keys, probe_keys), KeysOf(rows_), rows_.data.rows,
            execution.threads()),
      nulls_match_(method.keys.nulls_match) {
  const size_t rows = rows_.data.rows;
  const Join& join = method.join;
  const bool one_match_settles = IsLeftOnly(join.kind) && method.keys.residual.empty() &&
                                 !join.membership && !method.keys.is_screened &&
                                 !CanFail(*op.logical);
  if (keys_.has_repeats() && !one_match_settles) {
    const Buffer firsts = FirstRowsOf(keys_, KeysOf(rows_), rows, execution.threads());
    by_key_.emplace(std::span(firsts.as<uint32_t>(), rows), rows, execution.threads());
  }
  const FlatColumn& failed = rows_.data.columns.back();
  for (size_t row = 0; failed.nulls() != nullptr && row < rows; ++row) {
    if (failed.IsNull(row)) failed_.push_back(row);
  }
  for (size_t i = 0; KeepsUnmatched(join.kind) && i < rows_.columns.size(); ++i)
    rows_.data.columns[i].PushNull();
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
