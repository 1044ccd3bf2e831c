// The rows of each of many groups or frames, among rows that lie side by side.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engine/vectorized/aggregate/accumulator.h"

namespace qe::vectorized {

// A set of rows is usually one extent. A frame with EXCLUDE has two or three, in rising order: the
// rows before what it leaves out, perhaps the current row, and the rows after.
class RowSets {
 public:
  // Each part has one extent for each set.
  using Part = std::span<const Extent>;

  explicit RowSets(Part only) : parts_{only} {}
  explicit RowSets(std::vector<Part> parts) : parts_(std::move(parts)) {}

  const std::vector<Part>& parts() const { return parts_; }
  size_t size() const { return parts_[0].size(); }

  size_t RowsIn(size_t set) const {
    size_t rows = 0;
    for (const Part part : parts_) rows += part[set].size();
    return rows;
  }

  // `place` counts from 0, and is below RowsIn.
  uint32_t RowAt(size_t set, size_t place) const {
    const Part* part = parts_.data();
    for (; place >= (*part)[set].size(); ++part) place -= (*part)[set].size();
    return (*part)[set].begin + place;
  }

  template <typename Visit>
  void ForEachRow(size_t set, Visit visit) const {
    for (const Part part : parts_) {
      for (uint32_t row = part[set].begin; row < part[set].end; ++row) visit(row);
    }
  }

 private:
  std::vector<Part> parts_;
};

// Goes from one set to the next, and tells which rows enter and which leave. If the sets
// move forward, each row does so once for each part.
class RowSetCursor {
 public:
  explicit RowSetCursor(const RowSets& sets)
      : sets_(sets), held_(sets.parts().size(), Extent{0, 0}) {}

  // Calls `count(row, 1)` or `count(row, -1)`. No row leaves before it has entered.
  template <typename Count>
  void MoveTo(size_t set, Count count) {
    for (size_t part = 0; part < held_.size(); ++part) {
      const Extent extent = sets_.parts()[part][set];
      Extent& held = held_[part];
      while (held.end < extent.end) count(held.end++, 1);
      while (held.begin > extent.begin) count(--held.begin, 1);
      while (held.end > extent.end) count(--held.end, -1);
      while (held.begin < extent.begin) count(held.begin++, -1);
    }
  }

 private:
  const RowSets& sets_;
  std::vector<Extent> held_;
};

}  // namespace qe::vectorized
