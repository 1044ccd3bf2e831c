#include "engine/vectorized/batch.h"

#include <algorithm>

namespace qe::vectorized {

Vector Batch::Get(ColumnId column) {
  if (const Vector* vector = Remembered(column)) return *vector;
  Remember(column, Load(column, {nullptr, rows_}));
  return loaded_->vector;
}

Vector Batch::Gather(ColumnId column, Selection selection) const {
  const Vector* vector = Remembered(column);
  return vector != nullptr ? Gathered(*vector, selection, arena()) : Load(column, selection);
}

void Batch::Remember(ColumnId column, const Vector& vector) {
  loaded_ = arena().Filled(1, Loaded{column, vector, loaded_});
}

const Vector* Batch::Remembered(ColumnId column) const {
  for (const Loaded* loaded = loaded_; loaded != nullptr; loaded = loaded->next) {
    if (loaded->column == column) return &loaded->vector;
  }
  return nullptr;
}

Vector SelectedBatch::Load(ColumnId column, Selection selection) const {
  return input_.Gather(column, Composed(selection_, selection, arena()));
}

Vector RenamedBatch::Load(ColumnId column, Selection selection) const {
  const Renamed& renamed = *std::ranges::find(renamed_, column, &Renamed::output);
  return Converted(input_.Gather(renamed.input, selection), renamed.representation, selection.count,
                   arena());
}

std::optional<Coded> SelectedBatch::Codes(ColumnId column, Selection selection,
                                          size_t max_size) const {
  return input_.Codes(column, Composed(selection_, selection, arena()), max_size);
}

std::optional<Coded> RenamedBatch::Codes(ColumnId column, Selection selection,
                                         size_t max_size) const {
  const auto renamed = std::ranges::find(renamed_, column, &Renamed::output);
  return renamed == renamed_.end() ? std::nullopt
                                   : input_.Codes(renamed->input, selection, max_size);
}

const FlatColumn* HeldRows::Find(ColumnId column) const {
  const auto found = std::ranges::find(columns, column, &Column::id);
  return found == columns.end() ? nullptr : &data.columns[found - columns.begin()];
}

Vector HeldBatch::Load(ColumnId column, Selection selection) const {
  const FlatColumn* held = held_.Find(column);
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
