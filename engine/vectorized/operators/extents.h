// An aggregate of each of many stretches of rows: a window's frames, or groups laid side by side.
#pragma once

#include "engine/vectorized/operators/accumulator.h"

namespace qe::vectorized {

// `arguments` hold only rows that count, in the order in which the call takes them.
FlatColumn AggregateExtents(const AggregateCall& call, const Operator& owner,
                            const Arguments& arguments, size_t rows,
                            std::span<const Extent> extents, bool checks_each_step);

}  // namespace qe::vectorized
