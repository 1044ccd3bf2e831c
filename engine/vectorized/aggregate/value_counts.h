// The aggregates that count how often each value comes in a set of rows. Values are numbered once,
// in rising order, and the counts follow the rows that enter and leave.
#pragma once

#include "engine/vectorized/aggregate/row_sets.h"

namespace qe::vectorized {

// Equal values have one number, and so do NULLs.
struct ValueNumbers {
  ValueNumbers(const ScalarExpr& expr, const Vector& values, size_t rows);

  size_t size() const { return first_rows.size(); }

  CountedVector<uint32_t> of_row;
  CountedVector<uint32_t> first_rows;  // For each number.
};

// Each appends a result for each set. `argument` has `rows` values, none of them NULL.
void Modes(const AggregateCall& call, const Vector& argument, size_t rows, const RowSets& sets,
           FlatColumn& results);
void Histograms(const AggregateCall& call, const Vector& argument, size_t rows, const RowSets& sets,
                FlatColumn& results);
void DistinctCounts(const ValueNumbers& numbers, const RowSets& sets, FlatColumn& results);

}  // namespace qe::vectorized
