// The running state of an aggregate function, for each of many groups or frames.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/plan/operator.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// Calls with the same arguments and kind share a state, as SUM(x) and AVG(x) do.
enum class StateKind : uint8_t {
  kCount,
  kNarrowSum,   // Proven to stay within 64 bits.
  kWideSum,     // Exact, and checked at the end.
  kCheckedSum,  // Checked at every step. It merges only into a new state.
  kDoubleSum,
  kMin,
  kMax,
  kBitAnd,
  kBitOr,
  kBitXor,
  kMoments,
  kPairMoments,
};

// Empty if the function needs its rows themselves. `owner` holds the call.
std::optional<StateKind> StateKindOf(const AggregateCall& call, const Operator& owner,
                                     bool checks_each_step = true);

struct Arguments {
  Vector first;
  Vector second;  // Read only if the function has one.
};

// The rows [begin, end).
struct Extent {
  uint32_t begin;
  uint32_t end;

  size_t size() const { return end - begin; }
  bool operator==(const Extent&) const = default;
};

// It skips the rows whose argument is NULL.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  virtual void Resize(size_t groups) = 0;
  virtual void Update(const Arguments& arguments, const uint32_t* groups, size_t rows) = 0;
  // In place of those two: a group for each extent, in O(log rows) each. One that extends the one
  // before, or lies past all before, takes its rows in order. No argument is NULL here.
  virtual void Cover(const Arguments& arguments, size_t rows, std::span<const Extent> extents) = 0;
  // Adds the groups of `other` from `begin` on to the groups `targets`.
  virtual void Merge(const Accumulator& other, size_t begin, std::span<const uint32_t> targets) = 0;
  // Appends each group's result. `counts` is the kCount state of the same argument.
  virtual void Finish(const AggregateCall& call, const Accumulator& counts,
                      FlatColumn& results) const = 0;
};

std::unique_ptr<Accumulator> MakeAccumulator(StateKind kind, Representation argument);

}  // namespace qe::vectorized
