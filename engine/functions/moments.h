// Variance, covariance and regression from exact sums of values and of their products. No order of
// rows can change a result, and n * sum(x^2) - sum(x)^2 loses nothing to cancellation.
#pragma once

#include "engine/functions/aggregate.h"
#include "engine/types/exact_sum.h"

namespace qe {

class Moments {
 public:
  // y is the argument, and x the second. A row with a NULL in either does not count.
  void Add(AggregateFunction function, const AggregateInput& row);
  void Merge(const Moments& other);
  Value Result(AggregateFunction function) const;

  // These three are as in DoubleSum.
  void Save(std::string& bytes) const;
  void AddSaved(std::string_view& bytes);
  size_t heap_bytes() const;

 private:
  uint64_t count_ = 0;
  DoubleSum y_, yy_, x_, xx_, xy_;
};

}  // namespace qe
