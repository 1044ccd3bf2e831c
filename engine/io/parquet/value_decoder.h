// Turns stored values into those of their field's type in qe, and refuses any that the type would
// not hold exactly, or that the footer's bounds exclude. Plans rest on those bounds.
#pragma once

#include <optional>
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
  // For `field` itself or one of its leaves, which has the type `type` and is stored as `stored`.
  // `read_as` is that type too, except that an INT96 may be read in either unit. The arguments
  // must outlive it. Throws an `input` error if the values cannot be stored so.
  ValueDecoder(const ParquetFile::Field& field, const ArrowType& type,
               const QeParquetColumn& stored, const ColumnBounds& bounds, DataType read_as);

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
  std::optional<Interval> IntervalAt(const StoredValues& stored, size_t index) const;
  const Int128* Intervals(const StoredValues& stored, Arena& arena) const;
  const double* Doubles(const StoredValues& stored, Arena& arena) const;
  const StringRef* Strings(const StoredValues& stored, Arena& arena) const;

  const ArrowType& arrow_;
  DataType type_;
  QeParquetColumn::Type stored_as_;
  const ColumnBounds& bounds_;
  std::optional<Int128> first_gregorian_;  // Set if earlier values count by the Julian calendar.
  Range accepted_;                         // For integers. It may be empty.
  Representation representation_;
};

}  // namespace qe::parquet
