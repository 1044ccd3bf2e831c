// Filter([p, TRUE], input)  =>  Filter([p], input),    Filter([TRUE], input)  =>  input
#include <utility>

#include "engine/optimizer/rule.h"

namespace qe {
namespace {

bool AlwaysHolds(const ScalarExpr& conjunct) {
  return conjunct.AsLiteral() != nullptr && conjunct.AsLiteral()->is_true();
}

void DropAlwaysTrueFilter(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  std::vector<ScalarExpr> conjuncts = ConjunctsOf(*op);
  const size_t dropped = std::erase_if(conjuncts, AlwaysHolds);
  if (conjuncts.empty()) {
    context.Yield(op->input());
  } else if (dropped > 0) {
    context.Yield(op->WithPayload(Filter{{std::move(conjuncts)}}));
  }
}

}  // namespace

Rule DropAlwaysTrueFilterRule() { return {"DropAlwaysTrueFilterRule", {}, DropAlwaysTrueFilter}; }

}  // namespace qe
