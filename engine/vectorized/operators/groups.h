// The groups that one thread has seen, with the running states of an Aggregate's calls.
#pragma once

#include "engine/vectorized/expression.h"
#include "engine/vectorized/key_table.h"
#include "engine/vectorized/operators/call_inputs.h"

namespace qe::vectorized {

// Which expressions to evaluate and which states to keep, each only once.
struct GroupLayout {
  struct State {
    StateKind kind;
    size_t argument;
    size_t second;
    bool operator==(const State&) const = default;
  };
  struct Running {
    size_t state;
    size_t count_state;
  };

  GroupLayout(const Aggregate& aggregate, Site site);

  VectorSettings settings;
  uint64_t expected_groups;
  uint64_t expected_arguments;  // The expected number of distinct arguments of a call.
  std::vector<KeyShape> shapes;
  Expressions keys;
  std::vector<ColumnId> text_keys;  // Empty unless every key is a string column.
  Expressions inputs;
  std::vector<State> states;
  std::vector<size_t> gathered;  // The inputs to keep. The calls' CallInputs point into this list.
  std::vector<size_t> distinct;  // The arguments of those calls, if none counts a repeated one.
  std::vector<std::variant<Running, CallInputs>> calls;
};

class Groups {
 public:
  explicit Groups(const GroupLayout& layout);

  struct Added {
    const uint32_t* groups;
    std::span<const Vector> inputs;
  };

  size_t size() const { return size_; }
  const FlatColumn& key(size_t index) const { return keys_[index]; }

  // Each row's group, which is added if it is new.
  const uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena);
  Added Add(Batch& batch);
  // Frees the key table, which only Find and Add need.
  void StopAdding() { table_.reset(); }

  void AddTo(std::span<Groups* const> owners, std::span<const StateMove> moves) const;
  Vector Results(const AggregateCall& call, GroupLayout::Running running, Representation as,
                 Selection groups, Arena& arena) const {
    return states_[running.state]->Results(call, *states_[running.count_state], as, groups, arena);
  }

 private:
  const uint32_t* FindByCodes(const Batch& batch);

  const GroupLayout& layout_;
  std::optional<KeyTable> table_;
  size_t size_ = 0;
  std::vector<FlatColumn> keys_;
  std::vector<std::unique_ptr<Accumulator>> states_;
};

}  // namespace qe::vectorized
