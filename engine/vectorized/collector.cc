#include "engine/vectorized/collector.h"

#include <algorithm>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

Representation RepresentationOf(const Column& column, const Operator& op) {
  return qe::RepresentationOf(column.type(), op.properties().Find(column.id())->range);
}

HeldRows NoRows(std::vector<Column> columns, const Operator& op) {
  HeldRows held{std::move(columns)};
  for (const Column& column : held.columns)
    held.data.columns.emplace_back(RepresentationOf(column, op));
  return held;
}

HeldRows Collect(const PhysicalOperator& op, Execution& execution) {
  Pipeline pipeline(execution);
  Collector collector(op, execution);
  Stream(op, pipeline, [&](Batch& batch) {
    collector.Add(batch, {nullptr, batch.rows()});
    return true;
  });
  return std::move(collector).Finish();
}

Collector::Collector(Execution& execution, std::span<const Representation> extras)
    : pool_(execution.pool),
      representations_(extras.begin(), extras.end()),
      chunks_(pool_.size()) {}

Collector::Collector(const PhysicalOperator& input, std::vector<Column> columns,
                     Execution& execution, std::span<const Representation> extras)
    : pool_(execution.pool), columns_(std::move(columns)), chunks_(pool_.size()) {
  for (const Column& column : columns_)
    representations_.push_back(RepresentationOf(column, *input.logical));
  representations_.insert(representations_.end(), extras.begin(), extras.end());
}

void Collector::Add(const Batch& batch, Selection selection, std::span<const Vector> extras) {
  const Task& task = batch.task();
  std::vector<Chunk>& chunks = chunks_[task.worker].value;
  if (chunks.empty() || chunks.back().morsel != task.morsel)
    chunks.push_back({task.morsel, ColumnarBatch(representations_)});
  ColumnarBatch& data = chunks.back().data;
  for (size_t i = 0; i < data.columns.size(); ++i) {
    const Arena::Scope scope(task.arena);
    const Vector vector = i < columns_.size()
                              ? batch.Gather(columns_[i].id(), selection)
                              : Gathered(extras[i - columns_.size()], selection, task.arena);
    Check(vector.representation == representations_[i], "a column is held one way throughout");
    data.columns[i].Append(vector.values, vector.nulls, selection.count);
  }
  data.rows += selection.count;
}

size_t Collector::RowsOf(const Task& task) const {
  const std::vector<Chunk>& chunks = chunks_[task.worker].value;
  return !chunks.empty() && chunks.back().morsel == task.morsel ? chunks.back().data.rows : 0;
}

size_t Collector::RowsThrough(size_t morsel) const {
  size_t rows = 0;
  for (const auto& [chunks] : chunks_) {
    for (const Chunk& chunk : chunks) rows += chunk.morsel <= morsel ? chunk.data.rows : 0;
  }
  return rows;
}

HeldRows Collector::Finish() && {
  std::vector<Chunk*> ordered;
  for (auto& [chunks] : chunks_) {
    for (Chunk& chunk : chunks) ordered.push_back(&chunk);
  }
  if (ordered.size() == 1) return {std::move(columns_), std::move(ordered[0]->data)};
  std::ranges::sort(ordered, {}, &Chunk::morsel);
  ColumnarBatch all;
  std::vector<size_t> begins;
  begins.reserve(ordered.size());
  for (const Chunk* chunk : ordered)
    begins.push_back(std::exchange(all.rows, all.rows + chunk->data.rows));
  for (size_t i = 0; i < representations_.size(); ++i) {
    const bool nullable = std::ranges::any_of(
        ordered, [&](const Chunk* chunk) { return chunk->data.columns[i].nulls() != nullptr; });
    all.columns.push_back(FlatColumn::Unfilled(representations_[i], all.rows, nullable));
    for (Chunk* chunk : ordered) all.columns[i].KeepStringsOf(chunk->data.columns[i]);
  }
  pool_.ForEach(ordered.size(), [&](size_t index, size_t /*worker*/) {
    const ColumnarBatch data = std::move(ordered[index]->data);
    for (size_t i = 0; i < data.columns.size(); ++i)
      all.columns[i].Place(data.columns[i].values(), data.columns[i].nulls(), data.rows,
                           begins[index]);
  });
  return {std::move(columns_), std::move(all)};
}

}  // namespace qe::vectorized
