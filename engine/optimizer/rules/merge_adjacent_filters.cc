// Filter(p, Filter(q, input))  =>  Filter(q ++ p, input)
#include <utility>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void MergeAdjacentFilters(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& lower : context.Match<Filter>(op->input())) {
    // In one list, x <> 0 from above would mask the error of 1 / x > 0 below.
    if (!context.Guard("lower-cannot-fail", !CanFail(*lower), lower.get())) continue;
    std::vector<ScalarExpr> conjuncts = ConjunctsOf(*lower);
    conjuncts.insert(conjuncts.end(), ConjunctsOf(*op).begin(), ConjunctsOf(*op).end());
    context.Yield(op->With(Filter{{std::move(conjuncts)}}, lower->inputs()));
  }
}

}  // namespace

Rule MergeAdjacentFiltersRule() {
  return {"MergeAdjacentFiltersRule", {"lower-cannot-fail"}, MergeAdjacentFilters};
}

}  // namespace qe
