// Aggregate calls in two steps: over parts of a group, and then over the results of the parts.
//
//   COUNT(x)   n = COUNT(x)                 coalesce(SUM(n), 0)
//   AVG(x)     s = SUM(x), n = COUNT(x)     SUM(s) / SUM(n)
//   MAX(x)     m = MAX(x)                   MAX(m)
#pragma once

#include <span>
#include <vector>

#include "engine/plan/model/calls.h"
#include "engine/plan/model/operator.h"

namespace qe {

// Whether the two steps give exactly the call's result. A sum of DOUBLEs would be rounded twice.
// `aggregate` holds the call.
bool CanSplit(const AggregateCall& call, const Operator& aggregate);

struct SplitCalls {
  SplitCalls(std::span<const AggregateCall> calls, ColumnMint& mint);

  std::vector<AggregateCall> first;
  std::vector<AggregateCall> second;  // These read the outputs of `first`.
  std::vector<ProjectItem> results;   // Each original output, from the outputs of `second`.
};

}  // namespace qe
