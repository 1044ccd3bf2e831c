#include "engine/vectorized/operators/groups.h"

#include "engine/base/simd.h"
#include "engine/vectorized/execution.h"

namespace qe::vectorized {

GroupLayout::GroupLayout(const Aggregate& aggregate, Site site)
    : settings(site.execution.settings),
      expected_groups(site.owner.properties().max_rows),
      expected_arguments(site.owner.input()->properties().max_rows) {
  for (const auto& [output, expr] : aggregate.keys) {
    keys.push_back(Compile(expr, site));
    shapes.push_back(KeyShape::Of(expr.type(), keys.back()->facts()));
    if (expr.AsColumn() != nullptr && expr.type() == kVarchar)
      text_keys.push_back(expr.AsColumn()->id());
  }
  if (text_keys.size() < keys.size()) text_keys.clear();
  std::vector<ScalarExpr> exprs;
  std::vector<ScalarExpr> kept;
  bool counts_repeats = false;
  for (const AggregateCall& call : aggregate.calls) {
    const std::optional<StateKind> kind = StateKindOf(call, site.owner);
    if (!kind || call.distinct) {
      const CallInputs read(call, kept);
      counts_repeats |= !call.distinct || !read.skips_nulls;
      IndexOrAdd(distinct, IndexOrAdd(exprs, kept[read.argument]));
      calls.emplace_back(read);
      continue;
    }
    const CallInputs read(call, exprs);
    // Arguments that are never NULL all have the count of COUNT(*).
    const size_t counted = FactsOf(exprs[read.argument], site.owner).not_null
                               ? IndexOrAdd(exprs, MakeBoolean(true))
                               : read.argument;
    const size_t count = IndexOrAdd(states, {StateKind::kCount, counted, counted});
    const State state{*kind, read.argument, read.second.value_or(read.argument)};
    calls.emplace_back(
        Running{kind == StateKind::kCount ? count : IndexOrAdd(states, state), count});
  }
  if (counts_repeats) distinct.clear();
  for (const ScalarExpr& expr : kept) gathered.push_back(IndexOrAdd(exprs, expr));
  inputs = CompileEach(exprs, site);
}

Groups::Groups(const GroupLayout& layout)
    : layout_(layout),
      table_(std::in_place, layout.shapes, layout.expected_groups, layout.settings) {
  for (const KeyShape& shape : layout.shapes) keys_.emplace_back(shape.representation);
  for (const GroupLayout::State& state : layout.states)
    states_.push_back(MakeAccumulator(state.kind, layout.inputs[state.argument]->representation()));
}

const uint32_t* Groups::Find(std::span<const Vector> keys, size_t rows, Arena& arena) {
  const size_t known = size();
  const uint32_t* groups = table_->Insert(keys, rows, arena);
  size_ = table_->size();
  if (size() == known) return groups;
  const Selection firsts = KeyTable::FirstRowsOfNew(groups, rows, known, arena);
  for (size_t i = 0; i < keys.size(); ++i) {
    const Vector key = Canonical(Gathered(keys[i], firsts, arena), firsts.count, arena);
    keys_[i].Append(key.values, key.nulls, firsts.count);
  }
  for (const auto& state : states_) state->Resize(size());
  return groups;
}

// If the keys' dictionaries allow few combinations, only the first row with each is looked up. Null
// if they do not.
const uint32_t* Groups::FindByCodes(const Batch& batch) {
  if (layout_.text_keys.empty()) return nullptr;
  Arena& arena = batch.arena();
  const size_t rows = batch.rows();
  auto* cells = arena.Filled<uint32_t>(rows, 0);
  size_t cell_count = 1;
  for (const ColumnId column : layout_.text_keys) {
    const std::optional<Coded> coded = batch.Codes(column, {nullptr, rows}, rows / 2 / cell_count);
    if (!coded) return nullptr;
    WithSimd([=, codes = coded->codes, size = static_cast<uint32_t>(coded->size)] {
      for (size_t row = 0; row < rows; ++row) cells[row] = cells[row] * size + codes[row];
    });
    cell_count *= coded->size;
  }
  auto* group_of_cell = arena.Filled(cell_count, KeyTable::kAbsent);
  auto* firsts = arena.Allocate<uint32_t>(cell_count);
  size_t found = 0;
  for (uint32_t row = 0; row < rows && found < cell_count; ++row) {
    if (group_of_cell[cells[row]] != KeyTable::kAbsent) [[likely]]
      continue;
    group_of_cell[cells[row]] = 0;
    firsts[found++] = row;
  }
  const std::span keys(arena.Allocate<Vector>(keys_.size()), keys_.size());
  for (size_t i = 0; i < keys.size(); ++i)
    keys[i] = batch.Gather(layout_.text_keys[i], {firsts, found});
  const uint32_t* groups = Find(keys, found, arena);
  for (size_t i = 0; i < found; ++i) group_of_cell[cells[firsts[i]]] = groups[i];
  return Gathered<uint32_t>(group_of_cell, {cells, rows}, arena);
}

Groups::Added Groups::Add(Batch& batch) {
  const uint32_t* groups = FindByCodes(batch);
  layout_.settings.Notes(FastPath::kGroupByCodes, groups != nullptr);
  const std::span<const Vector> keys =
      groups != nullptr ? std::span<Vector>() : EvaluateEach(layout_.keys, batch);
  const std::span<const Vector> inputs = EvaluateOrRaise(layout_.inputs, batch, keys);
  if (groups == nullptr) groups = Find(keys, batch.rows(), batch.arena());
  for (size_t i = 0; i < states_.size(); ++i) {
    const GroupLayout::State& state = layout_.states[i];
    states_[i]->Update({inputs[state.argument], inputs[state.second]}, groups, batch.rows());
  }
  return {groups, inputs};
}

void Groups::AddTo(std::span<Groups* const> owners, std::span<const StateMove> moves) const {
  std::vector<Accumulator*> targets(owners.size());
  for (size_t i = 0; i < states_.size(); ++i) {
    for (size_t owner = 0; owner < owners.size(); ++owner)
      targets[owner] = owners[owner] == nullptr ? nullptr : owners[owner]->states_[i].get();
    states_[i]->AddTo(targets, moves);
  }
}

}  // namespace qe::vectorized
