// The running state of an aggregate function, for each of many groups or frames.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/plan/model/operator.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// Calls with the same arguments and kind share a state, as SUM(x) and AVG(x) do.
enum class StateKind : uint8_t {
  kCount,
  kNarrowSum,   // Proven to stay within 64 bits.
  kWideSum,     // Exact, and checked at the end.
  kCheckedSum,  // Checked at every step. States must be merged in the order of their rows.
  kDoubleSum,
  kIntervalSum,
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

// Says to add the state of group `from` to that of group `to`, which belongs to the worker `owner`.
struct StateMove {
  uint32_t from;
  uint32_t owner;
  uint32_t to;
};

// Keeps one kind of state for each group. It skips the rows whose argument is NULL.
class Accumulator {
 public:
  virtual ~Accumulator() = default;

  virtual void Resize(size_t groups) = 0;
  virtual void Update(const Arguments& arguments, const uint32_t* groups, size_t rows) = 0;
  // Replaces Resize and Update for window frames. It makes a group for each extent, in constant
  // time each if they slide forward. An extent that extends the previous one, or lies past all
  // earlier ones, takes its rows in order. No argument may be NULL.
  virtual void Cover(const Arguments& arguments, std::span<const Extent> extents) = 0;
  // Carries out `moves`. `owners` has each worker's accumulator, of the same kind as this one.
  virtual void AddTo(std::span<Accumulator* const> owners,
                     std::span<const StateMove> moves) const = 0;
  // The states of groups [begin, begin + count), as values that can be spilled. A string may point
  // into its state.
  virtual Vector Save(size_t begin, size_t count, Arena& arena) const = 0;
  // Adds each of the saved states to that of its group.
  virtual void AddSaved(const Vector& saved, const uint32_t* groups, size_t rows) = 0;
  virtual size_t held_bytes() const = 0;

  // `counts` is the kCount state of the same argument. A string points into its state.
  virtual Vector Results(const AggregateCall& call, const Accumulator& counts, Representation as,
                         Selection groups, Arena& arena) const = 0;
};

std::unique_ptr<Accumulator> MakeAccumulator(StateKind kind, Representation argument);

}  // namespace qe::vectorized
