#include "engine/vectorized/batch.h"

#include <algorithm>
#include <bit>

#include "engine/base/watch.h"
#include "engine/plan/model/find_column.h"

namespace qe::vectorized {

Vector Batch::Get(ColumnId column) {
  Checkpoint();
  if (const Vector* vector = Remembered(column)) return *vector;
  Remember(column, Load(column, {nullptr, rows_}));
  return loaded_.back().vector;
}

Vector Batch::Gather(ColumnId column, Selection selection) const {
  const Vector* vector = Remembered(column);
  return vector != nullptr ? Gathered(*vector, selection, arena()) : Load(column, selection);
}

void Batch::Remember(ColumnId column, const Vector& vector) {
  constexpr size_t kFirstCapacity = 4;
  const size_t size = loaded_.size();
  Loaded* loaded = loaded_.data();
  if (size == 0 || (size >= kFirstCapacity && std::has_single_bit(size))) {
    loaded = arena().Allocate<Loaded>(std::max(2 * size, kFirstCapacity));
    std::ranges::copy(loaded_, loaded);
  }
  loaded[size] = {column, vector};
  loaded_ = {loaded, size + 1};
  highest_loaded_ = std::max(highest_loaded_, column);
}

const Vector* Batch::Remembered(ColumnId column) const {
  if (column > highest_loaded_) return nullptr;
  const Loaded* loaded = FindColumnIn(loaded_, column, &Loaded::column);
  return loaded == nullptr ? nullptr : &loaded->vector;
}

Vector SelectedBatch::Load(ColumnId column, Selection selection) const {
  return input_.Gather(column, Composed(selection_, selection, arena()));
}

Vector RenamedBatch::Load(ColumnId column, Selection selection) const {
  const Renamed& renamed = *FindColumnIn(renamed_, column, &Renamed::output);
  return Converted(input_.Gather(renamed.input, selection), renamed.representation, selection.count,
                   arena());
}

std::optional<Coded> SelectedBatch::Codes(ColumnId column, Selection selection,
                                          size_t max_size) const {
  return input_.Codes(column, Composed(selection_, selection, arena()), max_size);
}

std::optional<Coded> RenamedBatch::Codes(ColumnId column, Selection selection,
                                         size_t max_size) const {
  const Renamed* renamed = FindColumnIn(renamed_, column, &Renamed::output);
  return renamed == nullptr ? std::nullopt : input_.Codes(renamed->input, selection, max_size);
}

Vector ArrayRows::Get(size_t array, Arena& arena) const {
  return Gathered(ViewOf(data.columns[array], begin), rows, arena);
}

std::span<Vector> ArrayRows::GetAll(Arena& arena) const {
  const std::span vectors(arena.Allocate<Vector>(data.columns.size()), data.columns.size());
  for (size_t i = 0; i < vectors.size(); ++i) vectors[i] = Get(i, arena);
  return vectors;
}

const FlatColumn* HeldView::Find(ColumnId column) const {
  const Column* found = FindColumnIn(columns, column, &Column::id);
  return found == nullptr ? nullptr : &data.columns[found - columns.data()];
}

Vector HeldBatch::Load(ColumnId column, Selection selection) const {
  const FlatColumn* held = column == kPosition ? &held_.data.columns.back() : held_.Find(column);
  Check(held != nullptr, "only live columns are read");
  return Gathered(ViewOf(*held, begin_), Composed(selection_, selection, arena()), arena());
}

std::optional<Coded> HeldBatch::Codes(ColumnId column, Selection selection, size_t max_size) const {
  const FlatColumn& held = *held_.Find(column);
  if (held.size() > max_size || begin_ > 0 || selection_.rows == nullptr) return std::nullopt;
  return Coded{ViewOf(held), held.size(), Composed(selection_, selection, arena()).rows};
}

bool EmitThenRaise(Batch& input, Selection rows, const RowError* error, Consumer emit) {
  if (rows.count > 0) {
    SelectedBatch selected(input, rows);
    if (!emit(rows.rows == nullptr && rows.count == input.rows() ? input : selected)) return false;
  }
  if (error != nullptr) error->Raise();
  return true;
}

}  // namespace qe::vectorized
