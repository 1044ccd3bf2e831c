// Computes one call of a Window, piece by piece on all threads.
#pragma once

#include "engine/vectorized/aggregate/call_inputs.h"
#include "engine/vectorized/window/window_order.h"

namespace qe::vectorized {

struct PlannedCall {
  const WindowCall& call;
  const Operator& window;
  CallInputs inputs;
  const WindowSorting& sorting;
};

// The results at the places from `begin` on.
struct PieceResults {
  size_t begin;
  Selection rows;  // Of their slice's data.
  Vector values;
  FlatColumn& strings;  // It owns the long strings among `values`.
};

// `take` is called on many threads at once. Of several errors, the one at the earliest place is
// thrown.
void ComputeWindowCall(const PlannedCall& call, const SortedWindow& sorted, const Threads& threads,
                       absl::FunctionRef<void(const PieceResults&)> take);

}  // namespace qe::vectorized
