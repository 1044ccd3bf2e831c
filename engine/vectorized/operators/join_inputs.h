// Runs a hash join's two inputs, and lets the keys of the first thin out the scans of the second.
#pragma once

#include <map>

#include "engine/vectorized/conjuncts.h"
#include "engine/vectorized/key_filter.h"
#include "engine/vectorized/operators/join_table.h"

namespace qe::vectorized {

// While this object lives, the scans on one side of a join skip rows by the other side's keys.
class KeyFiltering {
 public:
  KeyFiltering(const PhysicalOperator& join, size_t side, std::span<const Vector> keys, size_t rows,
               Execution& execution);
  ~KeyFiltering() { execution_.key_filters.resize(others_); }
  KeyFiltering(const KeyFiltering&) = delete;
  KeyFiltering& operator=(const KeyFiltering&) = delete;

 private:
  Execution& execution_;
  size_t others_;
  std::map<size_t, KeyFilter> filters_;  // By key.
};

// What every probe of one join shares. Making it runs the right input, and perhaps the left before.
class BuiltJoin {
 public:
  BuiltJoin(const physical::HashJoin& method, const PhysicalOperator& op, Execution& execution);

  void StreamLeft(Pipeline& pipeline, Consumer probe) const;

  const PhysicalOperator& op;
  JoinKind kind;
  size_t vector_size;
  Expressions keys;
  std::optional<HeldRows> left;  // The left input's rows, if it ran first.
  JoinTable table;
  Conjuncts residual;
  Conjuncts whole;   // For pairs whose keys failed: another conjunct may mask the error.
  bool keys_decide;  // There is no residual.
};

}  // namespace qe::vectorized
