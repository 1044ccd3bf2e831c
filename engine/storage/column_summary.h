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
  explicit ColumnSummary(const FlatColumn& column);

  // Adds the run that follows this one.
  void Extend(const ColumnSummary& next);
  Range range() const { return range_.value_or(Range{}); }
  ColumnStatistics Statistics() const;
  // `type` is the column's. Only integers have a least and a greatest value here.
  ColumnBounds Bounds(DataType type) const;

 private:
  static constexpr int kRegisterBits = 10;

  template <typename T>
  void Summarize(const FlatColumn& column);
  double EstimateDistinct() const;

  uint64_t rows_ = 0;
  uint64_t nulls_ = 0;
  std::optional<Range> range_;
  // Integers that rise strictly, which is how a key usually lies in a file, and cheap to prove.
  bool rising_ = true;
  std::array<uint8_t, 1 << kRegisterBits> registers_{};  // A HyperLogLog sketch.
};

}  // namespace qe
