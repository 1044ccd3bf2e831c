// Turns stored values into those of their field's type in qe, and refuses any that the type would
// not hold exactly, or that the footer's bounds exclude. Plans rest on those bounds.
#pragma once

#include <string>

#include "engine/io/parquet/chunk_cursor.h"
#include "engine/types/representation.h"

namespace qe::parquet {

// What Decode throws. Only the caller knows which row the value is in.
struct RefusedValue {
  size_t index;
  std::string problem;  // As in "is not UTF-8".
};

class ValueDecoder {
 public:
  // Both must outlive it. Throws an `input` error if the field cannot be stored as it is.
  ValueDecoder(const ParquetFile::Field& field, const ColumnBounds& bounds);

  // The narrowest that holds all the values that Decode accepts.
  Representation representation() const { return representation_; }
  // The result may point into `stored`, and into the bytes that `stored` points to.
  const void* Decode(const StoredValues& stored, Arena& arena) const;

 private:
  const void* Integers(const StoredValues& stored, Arena& arena) const;
  // `load` gives the value at an index, in qe's unit.
  template <typename Load>
  const void* Checked(size_t count, Load load, Arena& arena) const;
  template <typename Load>
  [[noreturn]] void RefuseFirst(Load load) const;
  const Int128* Intervals(const StoredValues& stored, Arena& arena) const;
  const double* Doubles(const StoredValues& stored, Arena& arena) const;
  const StringRef* Strings(const StoredValues& stored, Arena& arena) const;

  const ParquetFile::Field& field_;
  const ArrowType& type_;
  const ColumnBounds& bounds_;
  Range accepted_;  // For integers. It may be empty.
  Representation representation_;
};

}  // namespace qe::parquet
