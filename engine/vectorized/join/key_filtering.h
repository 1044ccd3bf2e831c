// Lets the keys of the input that a join runs first thin out the scans of its other input.
#pragma once

#include <map>

#include "engine/vectorized/batch.h"
#include "engine/vectorized/execution.h"
#include "engine/vectorized/key_filter.h"

namespace qe::vectorized {

// While this object lives, the scans on one `side` of a join skip rows by the other side's keys.
class KeyFiltering {
 public:
  // The keys are the arrays of `other` that follow its columns.
  KeyFiltering(const PhysicalOperator& join, size_t side, const PagedRows& other,
               Execution& execution);
  ~KeyFiltering() { execution_.key_filters.resize(others_); }
  KeyFiltering(const KeyFiltering&) = delete;
  KeyFiltering& operator=(const KeyFiltering&) = delete;

 private:
  Execution& execution_;
  size_t others_;
  std::map<size_t, KeyFilter> filters_;  // By key.
};

}  // namespace qe::vectorized
