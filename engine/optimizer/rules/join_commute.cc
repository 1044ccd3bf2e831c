// InnerJoin(p, l, r)  =>  InnerJoin(p, r, l)
//
// The same pairs are tested, so the same errors arise. Columns are found by id, so the order in
// which the join emits them does not matter.
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

void JoinCommute(const OperatorPtr& op, RuleContext& context) {
  const auto* join = op->As<Join>();
  if (join == nullptr) return;
  // Swapping a LEFT JOIN changes which side is preserved.
  if (!context.Guard("inner-join", join->kind == JoinKind::kInner)) return;
  // The pairs come out in another order, and a SUM above might then overflow on the way.
  if (!context.Guard("unpinned", op->order() == Order::kArbitrary)) return;
  context.Yield(op->WithInputs({op->input(1), op->input(0)}));
}

}  // namespace

Rule JoinCommuteRule() { return {"JoinCommuteRule", {"inner-join", "unpinned"}, JoinCommute}; }

}  // namespace qe
