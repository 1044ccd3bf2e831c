// Filter([p, FALSE], input)  =>  Filter([FALSE], input)
//
// A FALSE or NULL conjunct masks the others' errors. The input stays, and with it its own.
#include <algorithm>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

bool NeverHolds(const ScalarExpr& conjunct) {
  return conjunct.AsLiteral() != nullptr && !conjunct.AsLiteral()->is_true();
}

void AlwaysFalseFilter(const OperatorPtr& op, RuleContext& context) {
  const auto* filter = op->As<Filter>();
  if (filter == nullptr || std::ranges::none_of(filter->predicate.conjuncts, NeverHolds)) return;
  // An uncorrelated subquery runs first, so nothing masks its error.
  if (!context.Guard("keeps-subquery", SubplansOf(*op).empty())) return;
  const Filter canonical{{{MakeBoolean(false, op->span())}}};
  if (*filter != canonical) context.Yield(op->WithPayload(canonical));
}

}  // namespace

Rule AlwaysFalseFilterRule() {
  return {"AlwaysFalseFilterRule", {"keeps-subquery"}, AlwaysFalseFilter};
}

}  // namespace qe
