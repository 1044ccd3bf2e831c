// Filter(p, FullJoin(l, r))  =>  Filter(p, LeftJoin(l, r))
//
// The two joins differ only in the right rows without a match, whose left columns are NULL.
#include "engine/optimizer/analysis/null_rejection.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void FullJoinToLeft(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& join : context.Match<Join>(op->input())) {
    if (!IsJoin(*join, JoinKind::kFull) || !RemovesExtendedRows(*op, *join->input(0), context))
      continue;
    context.Yield(op->WithInputs({join->WithPayload(Join{JoinKind::kLeft, {ConjunctsOf(*join)}})}));
  }
}

}  // namespace

Rule FullJoinToLeftRule() {
  return {"FullJoinToLeftRule", {"rejects-null", "conjunct-cannot-fail"}, FullJoinToLeft};
}

}  // namespace qe
