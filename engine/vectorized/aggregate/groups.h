// The groups that one thread has seen, each with the running states of an Aggregate's calls.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <vector>

#include "engine/vectorized/aggregate/accumulator.h"
#include "engine/vectorized/batch.h"
#include "engine/vectorized/key_table.h"

namespace qe::vectorized {

struct GroupLayout {
  struct State {
    StateKind kind;
    Representation of_argument;
    // Which rows it takes: 0 for the input's, and another number for each DISTINCT argument.
    size_t feed;
    // Places among the vectors of that feed.
    size_t argument;
    size_t second;
    bool operator==(const State&) const = default;
  };

  VectorSettings settings;
  uint64_t expected_groups;
  std::vector<KeyShape> shapes;
  std::vector<State> states;
  // For each key, whether the others determine it. It may be empty if none is.
  std::vector<bool> is_determined;

  // Leaves out the entries of the keys that are determined.
  template <typename T>
  std::vector<T> Deciding(std::span<const T> of_keys) const {
    std::vector<T> deciding;
    for (size_t i = 0; i < of_keys.size(); ++i) {
      if (is_determined.empty() || !is_determined[i]) deciding.push_back(of_keys[i]);
    }
    return deciding;
  }
};

class Groups {
 public:
  // `layout` must outlive this.
  explicit Groups(const GroupLayout& layout);

  size_t size() const { return size_; }
  size_t held_bytes() const;
  const FlatColumn& key(size_t index) const { return keys_[index]; }
  const Accumulator& state(size_t index) const { return *states_[index]; }

  // Each row's group, which is added if it is new.
  const uint32_t* Find(std::span<const Vector> keys, size_t rows, Arena& arena);
  // The same, from the deciding keys. It asks for each key at the first rows of new groups.
  const uint32_t* Find(std::span<const Vector> deciding, size_t rows, Arena& arena,
                       absl::FunctionRef<Vector(size_t key, Selection rows)> key_at);
  // The same for keys that are all string columns. If their dictionaries allow few combinations,
  // only the first row with each is looked up. Null if they do not.
  const uint32_t* FindByCodes(const Batch& batch, std::span<const ColumnId> keys);
  // Frees the key table, which only those three need.
  void StopFinding() { table_.reset(); }

  void Update(size_t feed, std::span<const Vector> inputs, const uint32_t* groups, size_t rows);
  void AddTo(std::span<Groups* const> owners, std::span<const StateMove> moves) const;

  // Groups [begin, begin + count) as rows: their keys, and then their states.
  std::span<Vector> Save(size_t begin, size_t count, Arena& arena) const;
  // Adds such rows, and returns the group of each.
  const uint32_t* AddSaved(std::span<const Vector> saved, size_t rows, Arena& arena);

 private:
  const GroupLayout& layout_;
  std::optional<KeyTable> table_;
  size_t size_ = 0;
  std::vector<FlatColumn> keys_;
  std::vector<std::unique_ptr<Accumulator>> states_;
};

}  // namespace qe::vectorized
