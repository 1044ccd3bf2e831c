// Converts a file's values to the type of the table's column, which is wider if other files need
// that, and may be any type if it was declared. A value converts as its text would.
#pragma once

#include <optional>
#include <string>

#include "engine/base/arena.h"
#include "engine/catalog/schema.h"
#include "engine/types/representation.h"

namespace qe::parquet {

// What Apply throws. Only the caller knows which row the value is in.
struct UnconvertedValue {
  size_t index;
  std::string text;
};

class Conversion {
 public:
  // If `is_exact`, a value that would not convert back to itself is refused.
  Conversion(DataType from, DataType to, bool is_exact);

  DataType to() const { return to_; }
  // `as` must hold every result. With nothing to change, this returns `values`.
  const void* Apply(const void* values, Representation held_as, size_t count, Representation as,
                    Arena& arena) const;
  // Bounds for the results, from those of the values.
  ColumnBounds Apply(const ColumnBounds& bounds) const;

 private:
  std::optional<Value> Converted(const Value& value) const;

  DataType from_;
  DataType to_;
  bool is_exact_;
  std::optional<Int128> factor_;  // Set if converting is multiplying integers by it.
};

}  // namespace qe::parquet
