// The end of a pipeline that keeps its rows. They come out in morsel order, whichever thread
// brought them when. They lie in pages, so there may be more of them than fit in memory.
#pragma once

#include <span>
#include <vector>

#include "engine/vectorized/batch.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/held/page_writer.h"

namespace qe::vectorized {

class Collector {
 public:
  // Keeps the live columns of `input`, or only the listed columns, and then an array for each of
  // `extras`.
  Collector(const PhysicalOperator& input, Execution& execution,
            std::span<const Representation> extras = {})
      : Collector(input, input.live, execution, extras) {}
  Collector(const PhysicalOperator& input, std::vector<Column> columns, Execution& execution,
            std::span<const Representation> extras);
  // Keeps arrays that are no columns.
  Collector(PageLayout layout, Execution& execution);
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;

  // Keeps the selected rows. `extras` have all the batch's rows.
  void Add(const Batch& batch, Selection selection, std::span<const Vector> extras = {});
  void Add(const Task& task, std::span<const Vector> arrays, size_t rows);
  // How many rows the task's morsel has brought.
  size_t RowsOf(const Task& task) const;

  // Call the rest only while no morsel runs.

  // Counts the rows of all morsels up to and including `morsel`.
  size_t RowsThrough(size_t morsel) const;
  // Hands over the rows of those morsels, and drops any others.
  Pages TakeThrough(size_t morsel = SIZE_MAX);
  PagedRows Finish() && { return {std::move(columns_), TakeThrough()}; }

 private:
  struct Chunk {
    size_t morsel;
    Pages pages;
  };
  struct Worker {
    PageWriter writer;  // It has the rows of `morsel`.
    size_t morsel = 0;
    std::vector<Chunk> earlier;

    void EndMorsel();
  };

  std::vector<Column> columns_;
  PageLayout layout_;
  std::vector<PerWorker<Worker>> workers_;
};

// For rows that are only kept and read again.
PageLayout PlainLayout(std::vector<Representation> arrays, const Threads& threads);

// How the vectors of one of `op`'s columns are held.
Representation RepresentationOf(const Column& column, const Operator& op);
std::vector<Representation> RepresentationsOf(std::span<const Column> columns, const Operator& op);
// Returns empty arrays for `columns`, which are among those of `op`.
HeldRows NoRows(std::vector<Column> columns, const Operator& op);

// Runs `op`, and keeps its live columns.
PagedRows Collect(const PhysicalOperator& op, Execution& execution);

// Moves the rows into one array for each column. Nothing else may use these pages any more.
ColumnarBatch Flatten(Pages pages, const Threads& threads);

}  // namespace qe::vectorized
