// A hash join whose right rows do not fit in memory.
//
// Both inputs are partitioned by their keys, and each pair of partitions is joined by itself. The
// results are merged by the position of their left rows. A left row's matches are all in one
// partition, in their order, so that gives the rows of the join in memory.
//
// A right partition can be too large however it is cut, as when one key has most of the rows or the
// join has no keys. It is then taken a block at a time, and all the left partition passes each
// block. Whether a left row has a match is known only after the last, so one more pass emits the
// rows that depend on that. A key that could not be computed must meet every row of the other
// input. If there is one, all partitions are joined as one, in blocks.
//
// In memory, an error comes only after the rows before it, and a LIMIT may never reach it. So here
// it is held back, and raised once the merge has got that far.
#pragma once

#include "engine/vectorized/join/join_inputs.h"

namespace qe::vectorized {

// It uses up the inputs' right rows.
void RunSpilledJoin(JoinInputs& inputs, BuildMatcher build, Pipeline& pipeline, Consumer emit);

}  // namespace qe::vectorized
