// What a Scan can test on its columns as they are stored: ranges, from the Filter above it, and the
// keys of joins further up. A split's bounds settle many of them for all its rows.
#pragma once

#include <vector>

#include "engine/storage/table_source.h"
#include "engine/vectorized/batch.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/key_filter.h"

namespace qe::vectorized {

class ScanFilter {
 public:
  struct ColumnRange {
    size_t ordinal;
    Range range;
  };
  using Ranges = std::vector<ColumnRange>;

  ScanFilter(const PhysicalOperator& scan, const Execution& execution);

  // Returns whether the conjunct compares a column with a constant, and is now tested here.
  bool Take(const ScalarExpr& conjunct);

  bool RulesOut(const TableSource& source, size_t split) const;
  // The ranges that some row of the split may lie outside.
  Ranges RangesToTest(const TableSource& source, size_t split) const;
  // `batch` is the one that `reader` is at.
  Selection Passing(const Ranges& ranges, SplitReader& reader, const Batch& batch) const;

 private:
  struct Keys {
    size_t ordinal;
    const KeyFilter* filter;
    double passing;  // An estimate of the share of rows.
  };

  const physical::Scan& scan_;
  VectorSettings settings_;
  bool may_skip_rows_;
  Ranges ranges_;
  Ranges key_ranges_;       // Only for whole splits.
  std::vector<Keys> keys_;  // The most selective first.
};

}  // namespace qe::vectorized
