// What a Scan can test on its columns as they are stored: ranges, from the Filter above it, and the
// keys of joins further up. A segment's own range settles many of them for all its rows.
#pragma once

#include "engine/vectorized/execution.h"

namespace qe::vectorized {

class ScanFilter {
 public:
  ScanFilter(const PhysicalOperator& scan, const Execution& execution);

  // Returns whether the conjunct compares a column with a constant, and is now tested here.
  bool Take(const ScalarExpr& conjunct);

  bool RulesOut(const Segment& segment) const;
  // `batch` has the segment's rows from `begin` on.
  Selection Passing(const Segment& segment, size_t begin, const Batch& batch) const;

 private:
  struct Bounds {
    size_t ordinal;
    Range range;
  };
  struct Keys {
    size_t ordinal;
    const KeyFilter* filter;
    double passing;  // An estimate of the share of rows.
  };

  const Scan& scan_;
  VectorSettings settings_;
  std::vector<Bounds> bounds_;
  std::vector<Bounds> key_bounds_;  // Only for whole segments.
  std::vector<Keys> keys_;          // The most selective first.
};

}  // namespace qe::vectorized
