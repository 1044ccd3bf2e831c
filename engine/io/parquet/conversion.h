// Converts a file's values to the type of the table's column, which is wider if other files need
// that, and may be any type if it was declared. A value converts as its text would, except
// that bytes stay the same bytes, and a nested value converts part by part.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/arena.h"
#include "engine/catalog/schema.h"
#include "engine/types/packed.h"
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

  DataType from() const { return from_; }
  DataType to() const { return to_; }
  // `as` must hold every result. With nothing to change, this returns `values`.
  const void* Apply(const void* values, Representation held_as, size_t count, Representation as,
                    Arena& arena) const;
  // Bounds for the results, from those of the values.
  ColumnBounds Apply(const ColumnBounds& bounds) const;

 private:
  std::optional<Value> Converted(const Value& value) const;
  void MatchFields();
  // These two return whether every part converted.
  bool Pack(const Item& item, Packer& out) const;
  bool PackParts(const Item& nested, Packer& out) const;

  DataType from_;
  DataType to_;
  bool is_exact_;
  std::optional<Int128> factor_;  // Set if converting is multiplying integers by it.
  // Between two nested types of one kind: one for each field of `to_`, or one for its elements.
  std::vector<Conversion> parts_;
  std::vector<std::optional<size_t>> sources_;  // The field of `from_` that each field takes.
  std::vector<size_t> dropped_;                 // Those that none takes.
};

}  // namespace qe::parquet
