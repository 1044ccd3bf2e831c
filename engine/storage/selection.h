// Some rows of a batch, by position.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/arena.h"

namespace qe {

struct Selection {
  const uint32_t* rows;  // Null for the first `count`.
  size_t count;

  uint32_t operator[](size_t index) const { return rows == nullptr ? index : rows[index]; }
};

// Null if `values` is. It is `values` itself if the selection is of the first rows.
template <typename T>
const T* Gathered(const T* values, Selection selection, Arena& arena) {
  if (values == nullptr || selection.rows == nullptr) return values;
  T* gathered = arena.Allocate<T>(selection.count);
#pragma GCC unroll 4
  for (size_t i = 0; i < selection.count; ++i) gathered[i] = values[selection.rows[i]];
  return gathered;
}

}  // namespace qe
