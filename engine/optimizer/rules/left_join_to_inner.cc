// Filter(p, LeftJoin(l, r))  =>  Filter(p, InnerJoin(l, r))
//
// The two joins differ only in their NULL-extended rows, so they agree under any filter that
// rejects those rows. An inner join's condition is such a filter too.
#include "engine/optimizer/analysis/null_rejection.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void LeftJoinToInner(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr && !IsJoin(*op, JoinKind::kInner)) return;
  for (size_t side = 0; side < op->inputs().size(); ++side) {
    for (const OperatorPtr& join : context.Match<Join>(op->input(side))) {
      if (join->As<Join>()->kind != JoinKind::kLeft) continue;
      if (!RemovesExtendedRows(*op, *join->input(1), context)) continue;
      std::vector<OperatorPtr> inputs = op->inputs();
      inputs[side] = join->WithPayload(Join{JoinKind::kInner, {ConjunctsOf(*join)}});
      context.Yield(op->WithInputs(std::move(inputs)));
    }
  }
}

}  // namespace

Rule LeftJoinToInnerRule() {
  return {"LeftJoinToInnerRule", {"rejects-null", "conjunct-cannot-fail"}, LeftJoinToInner};
}

}  // namespace qe
