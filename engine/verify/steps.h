// A PromQL range query must give, at each step, what an instant query gives there.
#pragma once

#include "engine/verify/mismatch.h"

namespace qe {

// The bound plan of a range query as an instant one at each of its steps; none for any other plan.
// What the binder took from the request, such as @ start() and step(), keeps the range's value.
struct Step {
  int64_t time;
  OperatorPtr plan;
};
std::vector<Step> StepsOf(const OperatorPtr& bound, const Tables& tables);

// The samples at `time`, sorted, since only an instant query has an order. Annotations are left
// out: some sum up all steps.
Outcome SamplesAt(const Outcome& outcome, int64_t time);

// Whether the range query may fail although none of its steps does.
bool MayFailOnlyAsRange(const Operator& bound);

}  // namespace qe
