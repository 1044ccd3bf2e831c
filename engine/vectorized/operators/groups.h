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

  uint64_t expected_groups;
  uint64_t expected_arguments;  // Distinct ones, of a call.
  std::vector<KeyShape> shapes;
  Expressions inputs;  // The keys first.
  std::vector<State> states;
  std::vector<size_t> gathered;  // The inputs to keep. The calls' CallInputs point into this list.
  std::vector<size_t> distinct;  // The arguments of those calls, if none counts a repeated one.
  std::vector<std::variant<Running, CallInputs>> calls;
};

class Groups {
 public:
  explicit Groups(const GroupLayout& layout);

  size_t size() const { return table_.size(); }

  // These three return each row's group, which is added if it is new.
  const uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena);
  const uint32_t* Add(std::span<const Vector> inputs, size_t rows, Arena& arena);
  const uint32_t* Merge(const Groups& other, size_t begin, size_t count, Arena& arena);

  std::vector<FlatColumn> TakeKeys() { return std::move(keys_); }
  // Appends each group's result.
  void Finish(const AggregateCall& call, GroupLayout::Running running, FlatColumn& results) const {
    states_[running.state]->Finish(call, *states_[running.count_state], results);
  }

 private:
  const GroupLayout& layout_;
  KeyTable table_;
  std::vector<FlatColumn> keys_;
  std::vector<std::unique_ptr<Accumulator>> states_;
};

}  // namespace qe::vectorized
