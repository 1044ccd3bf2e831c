#include "engine/vectorized/held/page_sort.h"

#include <utility>

#include "engine/base/limits.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/room.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

size_t BytesToSort(size_t bytes, size_t rows) {
  return rows > kMaxHeldRows ? SIZE_MAX : bytes + rows * kSortBytesPerRow;
}

void SortInMemory(Pages pages, const ArrayOrder& order, size_t wanted, Pipeline& pipeline,
                  ArrayConsumer push) {
  const Threads threads = pipeline.execution().threads();
  const ColumnarBatch rows = Flatten(std::move(pages), threads);
  Arena arena;
  const Selection sorted = order.Sort(rows, wanted, threads, arena);
  pipeline.Run(std::array{sorted.count},
               [&](const Task& task, size_t /*part*/, size_t begin, size_t count) {
                 return push(task, {rows, 0, {sorted.rows + begin, count}});
               });
}

// Calls `sort` with a pipeline whose rows make the run.
Pages RunOf(const std::vector<Representation>& arrays, const ArrayOrder& order,
            Execution& execution, absl::FunctionRef<void(Pipeline&, ArrayConsumer)> sort) {
  Pipeline pipeline(execution);
  Collector collector(RunLayout(arrays, order, execution.threads()), execution);
  sort(pipeline, [&](const Task& task, const ArrayRows& rows) {
    collector.Add(task, rows.GetAll(task.arena), rows.size());
    return true;
  });
  return collector.TakeThrough();
}

std::vector<Pages> StretchesThatFit(const Pages& rows, const Room& room) {
  std::vector<Pages> stretches;
  for (const PagePtr& page : rows.list()) {
    if (stretches.empty() || BytesToSort(stretches.back().bytes() + page->bytes(),
                                         stretches.back().rows() + page->rows()) > room.bytes())
      stretches.emplace_back(rows.arrays());
    stretches.back().Add(page);
  }
  return stretches;
}

}  // namespace

void SortPages(Pages rows, const ArrayOrder& order, size_t wanted, Pipeline& pipeline,
               ArrayConsumer push) {
  Execution& execution = pipeline.execution();
  const Room room(execution.threads());
  if (room.Fits(BytesToSort(rows.bytes(), rows.rows())))
    return SortInMemory(std::move(rows), order, wanted, pipeline, push);
  std::vector<Pages> runs = StretchesThatFit(std::exchange(rows, Pages(rows.arrays())), room);
  for (Pages& run : runs) {
    run = RunOf(rows.arrays(), order, execution, [&](Pipeline& inner, ArrayConsumer keep) {
      SortInMemory(std::move(run), order, wanted, inner, keep);
    });
  }
  MergeRuns(std::move(runs), order, pipeline, push);
}

Pages SortedPages(Pages rows, const ArrayOrder& order, Execution& execution) {
  return RunOf(rows.arrays(), order, execution, [&](Pipeline& pipeline, ArrayConsumer keep) {
    SortPages(std::move(rows), order, SIZE_MAX, pipeline, keep);
  });
}

}  // namespace qe::vectorized
