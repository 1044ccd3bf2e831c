#include "engine/vectorized/held/collector.h"

#include <algorithm>
#include <mutex>

#include "engine/plan/properties/properties.h"
#include "engine/vectorized/held/room.h"
#include "engine/vectorized/operators/operators.h"

namespace qe::vectorized {

PageLayout PlainLayout(std::vector<Representation> arrays, const Threads& threads) {
  return {std::move(arrays), Room(threads).PageBytes(), threads.settings.spills};
}

Representation RepresentationOf(const Column& column, const Operator& op) {
  return qe::RepresentationOf(column.type(), op.properties().Find(column.id())->range);
}

std::vector<Representation> RepresentationsOf(std::span<const Column> columns, const Operator& op) {
  std::vector<Representation> representations(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) representations[i] = RepresentationOf(columns[i], op);
  return representations;
}

HeldRows NoRows(std::vector<Column> columns, const Operator& op) {
  ColumnarBatch data(RepresentationsOf(columns, op));
  return {std::move(columns), std::move(data)};
}

PagedRows Collect(const PhysicalOperator& op, Execution& execution) {
  Pipeline pipeline(execution);
  Collector collector(op, execution);
  Stream(op, pipeline, [&](Batch& batch) {
    collector.Add(batch, {nullptr, batch.rows()});
    return true;
  });
  return std::move(collector).Finish();
}

Collector::Collector(PageLayout layout, Execution& execution) : layout_(std::move(layout)) {
  workers_.reserve(execution.pool.size());
  while (workers_.size() < execution.pool.size()) workers_.push_back({{PageWriter(layout_)}});
}

Collector::Collector(const PhysicalOperator& input, std::vector<Column> columns,
                     Execution& execution, std::span<const Representation> extras)
    : Collector(PlainLayout(RepresentationsOf(columns, *input.logical), execution.threads()),
                execution) {
  columns_ = std::move(columns);
  layout_.arrays.insert(layout_.arrays.end(), extras.begin(), extras.end());
}

void Collector::Worker::EndMorsel() {
  if (writer.rows() > 0) earlier.push_back({morsel, writer.Take()});
}

void Collector::Add(const Batch& batch, Selection selection, std::span<const Vector> extras) {
  Arena& arena = batch.arena();
  const Arena::Scope scope(arena);
  const std::span arrays(arena.Allocate<Vector>(layout_.arrays.size()), layout_.arrays.size());
  for (size_t i = 0; i < arrays.size(); ++i) {
    arrays[i] = i < columns_.size() ? batch.Gather(columns_[i].id(), selection)
                                    : Gathered(extras[i - columns_.size()], selection, arena);
  }
  Add(batch.task(), arrays, selection.count);
}

void Collector::Add(const Task& task, std::span<const Vector> arrays, size_t rows) {
  Worker& worker = workers_[task.worker].value;
  if (worker.morsel != task.morsel) worker.EndMorsel();
  worker.morsel = task.morsel;
  worker.writer.Append(arrays, 0, rows);
}

size_t Collector::RowsOf(const Task& task) const {
  const Worker& worker = workers_[task.worker].value;
  return worker.morsel == task.morsel ? worker.writer.rows() : 0;
}

size_t Collector::RowsThrough(size_t morsel) const {
  size_t rows = 0;
  for (const auto& [worker] : workers_) {
    rows += worker.morsel <= morsel ? worker.writer.rows() : 0;
    for (const Chunk& chunk : worker.earlier)
      rows += chunk.morsel <= morsel ? chunk.pages.rows() : 0;
  }
  return rows;
}

Pages Collector::TakeThrough(size_t morsel) {
  std::vector<Chunk> chunks;
  for (auto& [worker] : workers_) {
    worker.EndMorsel();
    std::ranges::move(worker.earlier, std::back_inserter(chunks));
    worker.earlier.clear();
  }
  std::ranges::sort(chunks, {}, &Chunk::morsel);
  Pages pages(layout_.arrays);
  for (const Chunk& chunk : chunks) {
    if (chunk.morsel <= morsel) pages.Add(chunk.pages);
  }
  return pages;
}

ColumnarBatch Flatten(Pages pages,
                      const Threads& threads) {  // NOLINT(*-value-param): it frees them.
  const std::vector<PagePtr>& list = pages.list();
  if (list.size() == 1) return list[0]->Take();
  ColumnarBatch all;
  all.rows = pages.rows();
  for (size_t i = 0; i < pages.arrays().size(); ++i) {
    const bool nullable =
        std::ranges::any_of(list, [&](const PagePtr& page) { return page->HasNulls(i); });
    all.columns.push_back(FlatColumn::Unfilled(pages.arrays()[i], all.rows, nullable));
  }
  std::mutex strings;
  threads.ForEach(list.size(), [&](size_t page, Arena& /*scratch*/) {
    ColumnarBatch data = list[page]->Take();
    for (size_t i = 0; i < data.columns.size(); ++i) {
      all.columns[i].Place(data.columns[i].values(), data.columns[i].nulls(), data.rows,
                           pages.BeginOf(page));
    }
    const std::lock_guard lock(strings);
    for (size_t i = 0; i < data.columns.size(); ++i) all.columns[i].KeepStringsOf(data.columns[i]);
  });
  return all;
}

}  // namespace qe::vectorized
