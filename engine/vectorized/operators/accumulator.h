// The running state of an aggregate function, for each group that one thread has seen.
#pragma once

#include <memory>
#include <span>

#include "engine/plan/operator.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// Calls with the same argument and kind share a state, as SUM(x) and AVG(x) do.
enum class StateKind : uint8_t {
  kCount,
  kNarrowSum,   // Proven to stay within 64 bits.
  kWideSum,     // Exact, and checked at the end.
  kCheckedSum,  // Checked at every step. It merges only into a new state.
  kDoubleSum,
  kMin,
  kMax,
};

StateKind StateKindOf(const AggregateCall& call, const Operator& aggregate);

class Accumulator {
 public:
  virtual ~Accumulator() = default;

  virtual void Resize(size_t groups) = 0;
  // Skips NULLs.
  virtual void Update(const Vector& argument, const uint32_t* groups, size_t rows) = 0;
  // In place of Resize and Update, for a window. `groups` rise from 0 without a gap, and a group
  // that `continues` starts from the state of the one before.
  virtual void Accumulate(const Vector& argument, std::span<const uint32_t> groups,
                          std::span<const uint8_t> continues) = 0;
  // Adds the groups of `other` from `begin` on to the groups `targets`.
  virtual void Merge(const Accumulator& other, size_t begin, std::span<const uint32_t> targets) = 0;
  // Appends each group's result. `counts` is the kCount state of the same argument.
  virtual void Finish(const AggregateCall& call, const Accumulator& counts,
                      FlatColumn& results) const = 0;
};

std::unique_ptr<Accumulator> MakeAccumulator(StateKind kind, Representation argument);

}  // namespace qe::vectorized
