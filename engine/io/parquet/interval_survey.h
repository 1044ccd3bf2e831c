// Finds the form in which Parquet can hold each column's intervals unchanged.
//
// Parquet's own INTERVAL has no negative parts and nothing below a millisecond, and Arrow does not
// write it. Other programs read a duration as one, so that is used wherever it is enough.
#pragma once

#include <span>
#include <vector>

#include "engine/io/arrow/export.h"
#include "engine/types/packed.h"

namespace qe::parquet {

class IntervalSurvey {
 public:
  explicit IntervalSurvey(std::span<const ColumnDefinition> columns);

  bool has_intervals() const { return !open_.empty(); }
  void Add(const ColumnarBatch& piece);
  // For each column, the plainest form that holds all its intervals so far.
  std::vector<ArrowIntervals> Forms() const;

 private:
  struct OpenColumn {
    size_t index;
    DataType type;
    bool has_calendar_days = false;
    bool has_clock_days = false;
    bool needs_text = false;

    void Add(const Item& item, DataType its_type);
  };

  size_t columns_;
  std::vector<OpenColumn> open_;  // Those that have INTERVAL in their type.
};

}  // namespace qe::parquet
