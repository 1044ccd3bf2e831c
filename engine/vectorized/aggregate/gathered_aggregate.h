// An Aggregate with a call that needs its rows themselves, such as a median or STRING_AGG.
//
// The rows are partitioned by their keys, and a thread takes one partition at a time. So the rows
// of one group must fit in memory.
#pragma once

#include "engine/vectorized/pipeline.h"

namespace qe::vectorized {

void StreamGatheredAggregate(const Aggregate& aggregate, const PhysicalOperator& op,
                             Pipeline& pipeline, Consumer emit);

}  // namespace qe::vectorized
