// Some rows of a batch, by position.
#pragma once

#include <array>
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

// Gives each row its place, with a zero under each NULL.
template <typename T>
const T* Spread(const T* present, size_t present_count, const uint8_t* nulls, size_t rows,
                Arena& arena) {
  if (present_count == rows) return present;
  if (present_count == 0) return arena.Filled(rows, T());
  T* values = arena.Allocate<T>(rows);
  const T zero{};
  for (size_t row = 0, next = 0; row < rows; ++row) {
    const std::array<const T*, 2> choices = {present + next, &zero};
    values[row] = *choices[nulls[row]];
    next += 1 - nulls[row];
  }
  return values;
}

}  // namespace qe
