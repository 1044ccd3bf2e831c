#include "engine/optimizer/rule.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"

namespace qe {

bool RuleContext::Guard(std::string_view name, bool holds) const {
  Check(std::ranges::count(rule_.guards, name) == 1, "a rule declares its guards");
  return holds ||
         (!options_.dropped_guards.empty() &&
          std::ranges::count(options_.dropped_guards, fmt::format("{}.{}", rule_.name, name)) > 0);
}

OperatorPtr Filtered(const OperatorPtr& input, std::vector<ScalarExpr> conjuncts) {
  if (conjuncts.empty()) return input;
  const Span span = conjuncts[0].span();
  return MakeOperator(Filter{{std::move(conjuncts)}}, {input}, span,
                      IsPinned(input->order()) ? input->order() : Order::kArbitrary);
}

const std::vector<ScalarExpr>& ConjunctsOf(const Operator& op) {
  const auto* filter = op.As<Filter>();
  return (filter != nullptr ? filter->predicate : std::get<Join>(op.payload()).predicate).conjuncts;
}

}  // namespace qe
