// An aggregate of each of many sets of rows: a window's frames, or groups laid side by side.
#pragma once

#include "engine/vectorized/aggregate/row_sets.h"

namespace qe::vectorized {

// The running state of one call over some rows, for frames that reach beyond the rows at hand.
class CallState {
 public:
  // It starts with no rows. The call must have a running state.
  CallState(const AggregateCall& call, const Operator& owner, Representation argument,
            bool checks_each_step);

  // Each adds what comes after the rows that it has. `arguments` hold only rows that count.
  void Add(const Arguments& arguments, uint32_t rows);
  void Add(const CallState& later);

  const Accumulator& counts() const { return *counts_; }
  const Accumulator& states() const { return *states_; }

 private:
  StateKind kind_;
  Representation argument_;
  std::unique_ptr<Accumulator> counts_;
  std::unique_ptr<Accumulator> states_;
};

// Rows that every set has too, before its own and after them. Each may be null.
struct Surroundings {
  const CallState* before = nullptr;
  const CallState* after = nullptr;
};

// `arguments` hold only rows that count, in the order in which the call takes them. DISTINCT
// and the call's own order are left to the caller.
FlatColumn AggregateExtents(const AggregateCall& call, const Operator& owner,
                            const Arguments& arguments, size_t rows, const RowSets& sets,
                            bool checks_each_step, Surroundings surroundings = {});

}  // namespace qe::vectorized
