// One call of an Aggregate, over rows that are all in memory and are sorted by group for it.
#pragma once

#include "engine/vectorized/aggregate/call_inputs.h"
#include "engine/vectorized/threads.h"

namespace qe::vectorized {

struct GatheredRows {
  std::vector<Vector> vectors;  // Those that CallInputs point to, in input order.
  std::span<const uint32_t> groups;
  size_t group_count;
};

// A value for each group.
FlatColumn AggregateGathered(const AggregateCall& call, const CallInputs& inputs,
                             const Operator& aggregate, const GatheredRows& gathered,
                             const Threads& threads);

}  // namespace qe::vectorized
