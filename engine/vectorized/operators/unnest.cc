// The items of a batch's lists become batches of their own. The input's columns are not copied, but
// read through the row that each item came from.
#include <algorithm>

#include "engine/base/watch.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/item_vectors.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {
namespace {

// The output rows of one input batch. Each step returns whether more are wanted.
class UnnestedRows {
 public:
  UnnestedRows(const Unnest& unnest, Batch& batch, size_t vector_size, Consumer emit)
      : unnest_(unnest),
        batch_(batch),
        vector_size_(vector_size),
        emit_(emit),
        rests_(unnest.lists.size(), Items(Item())),
        items_(unnest.lists.size()) {}

  bool Add(std::span<const Vector> lists, uint32_t row) {
    for (size_t i = 0; i < lists.size(); ++i)
      rests_[i] = Items(ItemAt(lists[i], unnest_.lists[i].expr.type(), row));
    const auto is_done = [&] { return std::ranges::all_of(rests_, &Items::empty); };
    if (is_done() && unnest_.keeps_empty) return AddNextItems(row, Item());
    for (int64_t position = 1; !is_done(); ++position) {
      if (!AddNextItems(row, Item::Integer(position))) return false;
    }
    return true;
  }

  bool Flush() {
    if (owners_.empty()) return true;
    Checkpoint();
    Arena& arena = batch_.arena();
    const Arena::Scope scope(arena);
    ExtendedBatch rows(batch_, {owners_.data(), owners_.size()});
    const auto add = [&](const Column& column, std::vector<Item>& items) {
      rows.Add(column.id(), VectorOfItems(items, RepresentationOf(column.type()), arena));
      items.clear();
    };
    for (size_t i = 0; i < items_.size(); ++i) add(unnest_.lists[i].output, items_[i]);
    if (unnest_.position) add(*unnest_.position, positions_);
    const bool wants_more = emit_(rows);
    owners_.clear();
    return wants_more;
  }

 private:
  bool AddNextItems(uint32_t row, const Item& position) {
    owners_.push_back(row);
    if (unnest_.position) positions_.push_back(position);
    for (size_t i = 0; i < rests_.size(); ++i)
      items_[i].push_back(rests_[i].empty() ? Item() : rests_[i].Take());
    return owners_.size() < vector_size_ || Flush();
  }

  const Unnest& unnest_;
  Batch& batch_;
  size_t vector_size_;
  Consumer emit_;
  std::vector<Items> rests_;  // What is left of each list of the current row.
  std::vector<uint32_t> owners_;
  std::vector<std::vector<Item>> items_;
  std::vector<Item> positions_;
};

}  // namespace

void Stream(const Unnest& unnest, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  const Execution& execution = pipeline.execution();
  Expressions expressions;
  for (const ProjectItem& list : unnest.lists)
    expressions.push_back(Compile(list.expr, {*op.logical, execution}));
  Stream(op.inputs[0], pipeline, [&](Batch& batch) {
    const std::span<const Vector> lists = EvaluateEach(expressions, batch);
    FirstError first(batch.rows());
    for (const Vector& list : lists) first.Note(list);
    UnnestedRows rows(unnest, batch, execution.settings.vector_size, emit);
    for (uint32_t row = 0; row < first.rows_before(); ++row) {
      if (!rows.Add(lists, row)) return false;
    }
    if (!rows.Flush()) return false;
    if (first.error() != nullptr) first.error()->Raise();
    return true;
  });
}

}  // namespace qe::vectorized
