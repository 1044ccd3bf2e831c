// An operator's conjunct list, compiled to pick the rows that pass.
#pragma once

#include "engine/vectorized/expression.h"
#include "engine/vectorized/settings.h"

namespace qe::vectorized {

struct Passed {
  Selection rows;  // Only those before the error, if there is one.
  const RowError* error = nullptr;
  size_t error_row = 0;
};

class Conjuncts {
 public:
  Conjuncts(std::span<const ScalarExpr> conjuncts, Site site);

  Passed Select(Batch& batch) const;

 private:
  Passed CutAtFirstError(const Batch& batch, Selection survivors) const;

  VectorSettings settings_;
  Expressions written_;
  // The conjuncts, cheap ones first. Each runs on all rows unless few are left, since selecting
  // rows costs more.
  std::vector<const Expression*> ordered_;
  size_t cheap_count_ = 0;
};

}  // namespace qe::vectorized
