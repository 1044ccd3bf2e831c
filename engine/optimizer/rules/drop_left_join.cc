// LeftJoin(l, r)  =>  l,    if nothing above reads r
//
// If no left row has two matches, each comes out once, whether it has a match or not. Views that
// join many tables, of which a query needs few, are full of these.
#include <algorithm>

#include "engine/optimizer/analysis/streaming.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/column_set.h"

namespace qe {
namespace {

bool CanDropJoin(const Operator& join, const ColumnSet& needed, const Operator* limit,
                 RuleContext& context) {
  const Properties& right = join.input(1)->properties();
  if (std::ranges::any_of(right.columns(),
                          [&](const Column& column) { return needed.contains(column.id()); }))
    return false;
  // A left row with two matches comes out twice.
  return context.Guard("one-match", MatchesAtMostOne(join.As<Join>()->predicate, right), &join) &&
         // The right input raises even if nothing reads it, and so do ON and its subqueries.
         context.Guard("cannot-fail",
                       !right.subtree_can_fail && !right.subtree_has_subquery && !CanFail(join) &&
                           SubplansOf(join).empty(),
                       &join) &&
         // Without the join, a LIMIT could stop before a row that raises.
         context.Guard("whole-input", limit == nullptr || !limit->properties().subtree_can_fail,
                       &join);
}

OperatorPtr WithoutUnreadJoins(const OperatorPtr& op, const ColumnSet& needed,
                               const Operator* limit, RuleContext& context) {
  if (IsJoin(*op, JoinKind::kLeft) && CanDropJoin(*op, needed, limit, context))
    return WithoutUnreadJoins(op->input(), needed, limit, context);
  size_t side = 0;
  return MapInputs(op, [&](const OperatorPtr& input) {
    const size_t own = side++;
    return WithoutUnreadJoins(input, ColumnsNeededBelow(*op, own, needed),
                              LimitOverInput(*op, own, limit), context);
  });
}

void DropLeftJoin(const OperatorPtr& root, RuleContext& context) {
  bool has_left_join = false;
  ForEachOperator(*root, [&](const Operator& op) { has_left_join |= IsJoin(op, JoinKind::kLeft); });
  if (has_left_join) context.Yield(WithoutUnreadJoins(root, AllColumnsOf(*root), nullptr, context));
}

}  // namespace

Rule DropLeftJoinRule() {
  return {"DropLeftJoinRule", {"one-match", "cannot-fail", "whole-input"}, DropLeftJoin};
}

}  // namespace qe
