#include "engine/vectorized/join/join_table.h"

#include <algorithm>

#include "engine/plan/model/column_set.h"

namespace qe::vectorized {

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

JoinTable::JoinTable(const physical::HashJoin& method, const JoinInputs& inputs, HeldRows held,
                     const Threads& threads)
    : rows_(std::move(held)),
      keys_(inputs.shapes, inputs.KeysOf(rows_), rows_.data.rows, threads),
      nulls_match_(method.keys.nulls_match) {
  const size_t rows = rows_.data.rows;
  const Join& join = method.join;
  const bool one_match_settles = IsLeftOnly(join.kind) && method.keys.residual.empty() &&
                                 !join.membership && !method.keys.is_screened &&
                                 !CanFail(*inputs.op.logical);
  if (keys_.has_repeats() && !one_match_settles) {
    const Buffer firsts = FirstRowsOf(keys_, inputs.KeysOf(rows_), rows, threads);
    by_key_.emplace(std::span(firsts.as<uint32_t>(), rows), rows, threads);
  }
  const FlatColumn& failed = rows_.data.columns[rows_.columns.size() + inputs.shapes.size()];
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
