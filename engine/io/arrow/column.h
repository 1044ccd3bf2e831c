// Copies the values of an Arrow array into a column.
#pragma once

#include <string_view>

#include "engine/io/arrow/type.h"
#include "engine/storage/flat_column.h"

namespace qe {

struct ArrowSlice {
  const ArrowArray& array;
  int64_t begin;
  int64_t count;
  // What an error cites: the column, and the number of rows before the slice.
  std::string_view column;
  uint64_t rows_before;
};

// Throws an `input` error for a value that `type` would not hold exactly.
void AppendArrowSlice(const ArrowSlice& slice, const ArrowType& type, FlatColumn& column);

}  // namespace qe
