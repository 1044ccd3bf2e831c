// Filter(p, LeftJoin(l, r))  =>  Filter(p, InnerJoin(l, r))
//
// The two joins differ only in their NULL-extended rows, so they agree under any filter that
// rejects those rows.
#include "engine/optimizer/analysis/null_rejection.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void LeftJoinToInner(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& join : context.Match<Join>(op->input())) {
    if (join->As<Join>()->kind != JoinKind::kLeft) continue;
    if (!RemovesExtendedRows(*op, *join->input(1), context)) continue;
    context.Yield(
        op->WithInputs({join->WithPayload(Join{JoinKind::kInner, {ConjunctsOf(*join)}})}));
  }
}

}  // namespace

Rule LeftJoinToInnerRule() {
  return {"LeftJoinToInnerRule", {"rejects-null", "conjunct-cannot-fail"}, LeftJoinToInner};
}

}  // namespace qe
