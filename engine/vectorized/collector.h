// The end of a pipeline that keeps its rows. They come out in morsel order, whichever thread
// brought them when.
#pragma once

#include "engine/physical/physical_plan.h"
#include "engine/vectorized/pipeline.h"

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
  Collector(Execution& execution, std::span<const Representation> extras);

  // Keeps the selected rows. `extras` have all the batch's rows.
  void Add(const Batch& batch, Selection selection, std::span<const Vector> extras = {});
  // How many rows the task's morsel has brought.
  size_t RowsOf(const Task& task) const;

  // Call these two only after the pipeline has run. RowsThrough counts the rows of all morsels up
  // to and including `morsel`.
  size_t RowsThrough(size_t morsel) const;
  HeldRows Finish() &&;

 private:
  struct Chunk {
    size_t morsel;
    ColumnarBatch data;
  };

  ThreadPool& pool_;
  std::vector<Column> columns_;
  std::vector<Representation> representations_;
  std::vector<PerWorker<std::vector<Chunk>>> chunks_;
};

// How the vectors of one of `op`'s columns are held.
Representation RepresentationOf(const Column& column, const Operator& op);
// Returns empty arrays for `columns`, which are among those of `op`.
HeldRows NoRows(std::vector<Column> columns, const Operator& op);

// Runs `op`, and keeps its live columns.
HeldRows Collect(const PhysicalOperator& op, Execution& execution);

}  // namespace qe::vectorized
