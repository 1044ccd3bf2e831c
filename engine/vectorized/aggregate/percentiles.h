// PERCENTILE_CONT and PERCENTILE_DISC of each of many sets of rows.
#pragma once

#include "engine/vectorized/aggregate/row_sets.h"

namespace qe::vectorized {

// `argument` has `rows` values, none of them NULL.
void Percentiles(const AggregateCall& call, const Vector& argument, size_t rows,
                 const RowSets& sets, FlatColumn& results);

}  // namespace qe::vectorized
