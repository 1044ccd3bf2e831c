// Which splits of a table a filter can do without, by what their bounds say of the columns.
#pragma once

#include "absl/functional/function_ref.h"

#include "engine/plan/model/operator.h"

namespace qe {

// Whether some bounds could prove that `condition` is never TRUE.
bool CanPrune(const ScalarExpr& condition);

struct SplitBounds {
  uint64_t rows;
  absl::FunctionRef<ColumnBounds(size_t ordinal)> of_column;
};

// Whether `condition`, which reads the columns of `scan`, is TRUE on no row of the split.
bool RulesOut(const ScalarExpr& condition, const Scan& scan, const SplitBounds& split);

}  // namespace qe
