// What a run of values adds to its table's statistics. However the rows are cut into runs, the
// statistics come out the same, and so do the plans that rest on them.
#pragma once

#include <array>
#include <optional>

#include "engine/catalog/schema.h"
#include "engine/storage/flat_column.h"

namespace qe {

class ColumnSummary {
 public:
  ColumnSummary() = default;
  // `nulls` may be null.
  ColumnSummary(Representation held_as, const void* values, const uint8_t* nulls, size_t rows);
  explicit ColumnSummary(const FlatColumn& column)
      : ColumnSummary(column.representation(), column.values(), column.nulls(), column.size()) {}

  // Of strings, given the summary of their distinct values.
  static ColumnSummary OfRepeated(ColumnSummary distinct, size_t rows, size_t nulls) {
    distinct.rows_ = rows;
    distinct.nulls_ = nulls;
    return distinct;
  }

  // Adds the run that follows this one.
  void Extend(const ColumnSummary& next);
  Range range() const { return range_.value_or(Range{}); }
  ColumnStatistics Statistics() const;
  // `type` is the column's. Only integers have a least and a greatest value here.
  ColumnBounds Bounds(DataType type) const;

 private:
  static constexpr int kRegisterBits = 10;

  template <typename T>
  void Summarize(const T* values, const uint8_t* nulls);
  double EstimateDistinct() const;

  uint64_t rows_ = 0;
  uint64_t nulls_ = 0;
  std::optional<Range> range_;
  // Integers that rise strictly, which is how a key usually lies in a file, and cheap to prove.
  bool rising_ = true;
  std::array<uint8_t, 1 << kRegisterBits> registers_{};  // A HyperLogLog sketch.
};

}  // namespace qe
