// A stable sort of any number of rows.
//
// Rows that fit are sorted in memory. Otherwise each stretch of them that fits is sorted into a
// run, and the runs are merged.
#pragma once

#include "engine/vectorized/held/merge.h"

namespace qe::vectorized {

// Pushes the rows in order. Any that come after the first `wanted` may be missing.
void SortPages(Pages rows, const ArrayOrder& order, size_t wanted, Pipeline& pipeline,
               ArrayConsumer push);

// Sorts all the rows into new pages.
Pages SortedPages(Pages rows, const ArrayOrder& order, Execution& execution);

}  // namespace qe::vectorized
