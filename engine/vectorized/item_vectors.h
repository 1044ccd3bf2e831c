// Between vectors and Items, for the kernels and operators of nested values.
#pragma once

#include <span>
#include <vector>

#include "engine/types/packed.h"
#include "engine/vectorized/batch.h"

namespace qe::vectorized {

// The item points into the vector, which may be constant.
Item ItemAt(const Vector& vector, DataType type, size_t row);

// Long strings in the result point where the items do, or into the arena.
Vector VectorOfItems(std::span<const Item> items, Representation representation, Arena& arena);

// Some rows of another batch, perhaps repeated, with more columns beside them.
class ExtendedBatch final : public Batch {
 public:
  ExtendedBatch(const Batch& input, Selection rows)
      : Batch(input.task(), rows.count), input_(input, rows) {}

  void Add(ColumnId column, const Vector& vector) { added_.emplace_back(column, vector); }

 private:
  Vector Load(ColumnId column, Selection selection) const override;

  SelectedBatch input_;
  std::vector<std::pair<ColumnId, Vector>> added_;
};

}  // namespace qe::vectorized
