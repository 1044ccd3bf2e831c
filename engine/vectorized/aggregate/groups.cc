#include "engine/vectorized/aggregate/groups.h"

#include "engine/base/simd.h"
#include "engine/vectorized/execution.h"

namespace qe::vectorized {

Groups::Groups(const GroupLayout& layout)
    : layout_(layout),
      table_(std::in_place, layout.Deciding<KeyShape>(layout.shapes), layout.expected_groups,
             layout.settings) {
  for (const KeyShape& shape : layout.shapes) keys_.emplace_back(shape.representation);
  for (const GroupLayout::State& state : layout.states)
    states_.push_back(MakeAccumulator(state.kind, state.of_argument));
}

const uint32_t* Groups::Find(std::span<const Vector> keys, size_t rows, Arena& arena) {
  const auto key_at = [&](size_t key, Selection firsts) {
    return Gathered(keys[key], firsts, arena);
  };
  return layout_.is_determined.empty() ? Find(keys, rows, arena, key_at)
                                       : Find(layout_.Deciding(keys), rows, arena, key_at);
}

const uint32_t* Groups::Find(std::span<const Vector> deciding, size_t rows, Arena& arena,
                             absl::FunctionRef<Vector(size_t, Selection)> key_at) {
  const size_t known = size();
  const uint32_t* groups = table_->Insert(deciding, rows, arena);
  size_ = table_->size();
  if (size() == known) return groups;
  const Selection firsts = KeyTable::FirstRowsOfNew(groups, rows, known, arena);
  for (size_t i = 0; i < keys_.size(); ++i) {
    const Vector key = Canonical(key_at(i, firsts), firsts.count, arena);
    keys_[i].Append(key.values, key.nulls, firsts.count);
  }
  for (const auto& state : states_) state->Resize(size());
  return groups;
}

const uint32_t* Groups::FindByCodes(const Batch& batch, std::span<const ColumnId> keys) {
  Arena& arena = batch.arena();
  const size_t rows = batch.rows();
  auto* cells = arena.Filled<uint32_t>(rows, 0);
  size_t cell_count = 1;
  for (const ColumnId column : keys) {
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
  const std::span values(arena.Allocate<Vector>(keys.size()), keys.size());
  for (size_t i = 0; i < keys.size(); ++i) values[i] = batch.Gather(keys[i], {firsts, found});
  const uint32_t* groups = Find(values, found, arena);
  for (size_t i = 0; i < found; ++i) group_of_cell[cells[firsts[i]]] = groups[i];
  return Gathered<uint32_t>(group_of_cell, {cells, rows}, arena);
}

void Groups::Update(size_t feed, std::span<const Vector> inputs, const uint32_t* groups,
                    size_t rows) {
  for (size_t i = 0; i < states_.size(); ++i) {
    const GroupLayout::State& state = layout_.states[i];
    if (state.feed == feed)
      states_[i]->Update({inputs[state.argument], inputs[state.second]}, groups, rows);
  }
}

std::span<Vector> Groups::Save(size_t begin, size_t count, Arena& arena) const {
  const size_t width = keys_.size() + states_.size();
  const std::span saved(arena.Allocate<Vector>(width), width);
  for (size_t i = 0; i < width; ++i)
    saved[i] = i < keys_.size() ? ViewOf(keys_[i], begin)
                                : states_[i - keys_.size()]->Save(begin, count, arena);
  return saved;
}

const uint32_t* Groups::AddSaved(std::span<const Vector> saved, size_t rows, Arena& arena) {
  const uint32_t* groups = Find(saved.first(keys_.size()), rows, arena);
  for (size_t i = 0; i < states_.size(); ++i)
    states_[i]->AddSaved(saved[keys_.size() + i], groups, rows);
  return groups;
}

size_t Groups::held_bytes() const {
  size_t bytes = table_ ? table_->held_bytes() : 0;
  for (const FlatColumn& key : keys_) bytes += key.held_bytes();
  for (const auto& state : states_) bytes += state->held_bytes();
  return bytes;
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
