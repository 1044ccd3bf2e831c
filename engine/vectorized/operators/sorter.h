// A stable sort of row numbers by columns of keys.
#pragma once

#include <span>

#include "engine/plan/operator.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// Sorts by one key at a time, and then each run of ties by the next, so that every comparison is
// between values of one known type that lie side by side. A row's number breaks the last tie.
class Sorter {
 public:
  Sorter(std::span<const SortKey> keys, std::span<const Vector> vectors, Arena& arena)
      : keys_(keys), vectors_(vectors), arena_(arena) {}

  // The first `wanted` rows in order.
  Selection First(size_t wanted, size_t rows) const;

 private:
  // `rows` ascend. Past the first `wanted`, they are left meaningless.
  void Sort(std::span<uint32_t> rows, size_t key, size_t wanted) const;
  template <typename T>
  void SortValues(std::span<uint32_t> rows, size_t key, size_t wanted) const;

  std::span<const SortKey> keys_;
  std::span<const Vector> vectors_;
  Arena& arena_;
};

}  // namespace qe::vectorized
