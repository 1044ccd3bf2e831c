// Merges sorted runs of pages, on all threads and in bounded memory.
//
// Each page of a run remembers its first keys, and sorting just those gives fences that cut the
// result into stretches of similar size. One stretch is a morsel. It takes from each run the rows
// between its two fences, and sorts them in memory. With morsels of three fences:
//
//   run 0    [1 2 6] [7 9]       [15 20]
//   run 1    [3 4]   [5 8] [11 12]
//   fences    1 3 5 | 7 11 15
//   morsels   1 2 3 4 5 6 | 7 8 9 11 12 15 20       the page [5 8] is read for both
//
// Rows that tie keep the order of their runs.
#pragma once

#include <vector>

#include "engine/plan/model/calls.h"
#include "engine/vectorized/held/page_writer.h"
#include "engine/vectorized/pipeline.h"

namespace qe::vectorized {

// Sort keys whose values are some of the arrays.
struct ArrayOrder {
  std::vector<SortKey> keys;
  std::vector<size_t> arrays;

  bool operator==(const ArrayOrder&) const = default;

  static ArrayOrder RisingIn(size_t array);
  // The first `wanted` rows in this order, in `arena`. Ties keep their order.
  Selection Sort(const ColumnarBatch& rows, size_t wanted, const Threads& threads,
                 Arena& arena) const;
};

// The layout that a run must be written in.
PageLayout RunLayout(std::vector<Representation> arrays, const ArrayOrder& order,
                     const Threads& threads);

void MergeRuns(std::vector<Pages> runs, const ArrayOrder& order, Pipeline& pipeline,
               ArrayConsumer push);

}  // namespace qe::vectorized
