// A window aggregate with DISTINCT, or with an ORDER BY of its own, which do not take a frame's
// rows as they lie.
//
// If frames start where their partition does, DISTINCT drops the same rows from all of them. A
// COUNT follows the values that enter and leave a frame. In any other case each frame's rows are
// gathered, which takes time in proportion to the frames' sizes.
#pragma once

#include <span>

#include "engine/vectorized/aggregate/row_sets.h"

namespace qe::vectorized {

// A value for each frame. `arguments`, and `keys` for the call's own order, hold the `rows` that
// count, in window order.
FlatColumn AggregateRearranged(const WindowCall& call, const Operator& window, Arguments arguments,
                               std::span<const Vector> keys, size_t rows, const RowSets& frames);

}  // namespace qe::vectorized
