// Filter(p, LeftJoin(l, r))  =>  Filter(p, InnerJoin(l, r))
//
// The two joins differ only in their NULL-extended rows, so they agree under any filter that
// rejects those rows.
#include <algorithm>

#include "engine/optimizer/rules/rules.h"

namespace qe {
namespace {

// Whether `condition` is never TRUE on a row whose `right` columns are all NULL.
bool RejectsNulls(const ScalarExpr& condition, const Properties& right) {
  const auto rejects = [&](const ScalarExpr& arg) { return RejectsNulls(arg, right); };
  if (const auto* connective = condition.As<expr::Connective>()) {
    return *connective == expr::kAnd ? std::ranges::any_of(condition.args(), rejects)
                                     : std::ranges::all_of(condition.args(), rejects);
  }
  return condition.As<expr::Compare>() != nullptr &&
         std::ranges::any_of(condition.args(), [&](const ScalarExpr& operand) {
           return operand.AsColumn() != nullptr && right.Has(*operand.AsColumn());
         });
}

void Apply(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() == nullptr) return;
  for (const OperatorPtr& join : context.Match<Join>(op->input())) {
    if (join->As<Join>()->kind != JoinKind::kLeft) continue;
    const auto removes_extended_rows = [&](const ScalarExpr& conjunct) {
      // WHERE r.x IS NULL keeps exactly the extended rows.
      return context.Guard("rejects-null", RejectsNulls(conjunct, join->input(1)->properties()),
                           &conjunct) &&
             // WHERE r.x = 1 / l.y can raise on an extended row.
             context.Guard("conjunct-cannot-fail", !FactsOf(conjunct, *op).can_fail, &conjunct);
    };
    if (std::ranges::none_of(ConjunctsOf(*op), removes_extended_rows)) continue;
    context.Yield(
        op->WithInputs({join->WithPayload(Join{JoinKind::kInner, {ConjunctsOf(*join)}})}));
  }
}

}  // namespace

Rule LeftJoinToInnerRule() {
  return {"LeftJoinToInnerRule", {"rejects-null", "conjunct-cannot-fail"}, Apply};
}

}  // namespace qe
