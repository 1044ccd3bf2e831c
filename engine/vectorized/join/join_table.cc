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
    key_of_row_ = FirstRowsOf(keys_, inputs.KeysOf(rows_), rows, threads);
    by_key_.emplace(std::span(key_of_row_.as<uint32_t>(), rows), rows, threads);
    BuildIndex(method, inputs, threads);
    if (index_ == nullptr) key_of_row_ = {};
  }
  const FlatColumn& failed = rows_.data.columns[inputs.failure_array()];
  for (size_t row = 0; failed.nulls() != nullptr && row < rows; ++row) {
    if (failed.IsNull(row)) failed_.push_back(row);
  }
  for (size_t i = 0; KeepsUnmatched(join.kind) && i < rows_.columns.size(); ++i)
    rows_.data.columns[i].PushNull();
}

void JoinTable::BuildIndex(const physical::HashJoin& method, const JoinInputs& inputs,
                           const Threads& threads) {
  if (inputs.searched_shapes.empty()) return;
  const size_t rows = rows_.data.rows;
  bool pays = false;
  for (size_t key = 0; key < rows && !pays; ++key)
    pays = by_key_->Of(key).size() > kFewestIndexedRows;
  const bool has_arms = !method.arms.empty();
  if (!threads.settings.Takes(has_arms ? FastPath::kArmIndex : FastPath::kRangeIndex, pays)) return;
  const IndexedRows indexed{inputs.SearchedOf(rows_),
                            inputs.searched_shapes,
                            {key_of_row_.as<uint32_t>(), rows},
                            *by_key_};
  index_ = has_arms ? MakeArmIndex(method.arms, indexed, threads)
                    : MakeRangeIndex(method.bounds, indexed, threads);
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
