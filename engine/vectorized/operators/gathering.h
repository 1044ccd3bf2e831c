// The calls of an Aggregate that no running state can answer: those with DISTINCT or an order, and
// functions that need all their rows. Their inputs are kept, and sorted by group at the end.
#pragma once

#include "engine/vectorized/operators/call_inputs.h"
#include "engine/vectorized/threads.h"

namespace qe::vectorized {

struct GatheredRows {
  std::vector<Vector> vectors;  // Those that CallInputs point to, in input order.
  std::vector<uint32_t> groups;
  size_t group_count;
};

// A value for each group.
FlatColumn AggregateGathered(const AggregateCall& call, const CallInputs& inputs,
                             const Operator& aggregate, const GatheredRows& gathered,
                             const Threads& threads);

}  // namespace qe::vectorized
