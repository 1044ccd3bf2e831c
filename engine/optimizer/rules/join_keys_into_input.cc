// LeftJoin([l.x = b.x, l.y = c.y], l, b CROSS JOIN c)
//   =>  LeftJoin([l.x <=> d.x, l.y <=> d.y], l,
//                InnerJoin([d.x = b.x, d.y = c.y], b CROSS JOIN c, d))
//
// where d has each (l.x, l.y) once, and <=> is IS NOT DISTINCT FROM. The same for a semi or anti
// join. A left row has just one row of d, so it meets the same right rows in the same order, and
// join ordering can now connect b and c through d.
#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/streaming.h"
#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/joins/join_orderer.h"
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/outer_rows.h"
#include "engine/plan/model/references.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

// The operand that reads the left input, if `conjunct` equates it with one that reads the right.
const ScalarExpr* LeftKeyOf(const ScalarExpr& conjunct, const Operator& join) {
  const ScalarExpr* equality = EqualityIn(conjunct);
  if (equality == nullptr || conjunct.has_subquery()) return nullptr;
  const std::optional<size_t> left = LeftOperandOf(*equality, join);
  return left ? &equality->arg(*left) : nullptr;
}

OperatorPtr JoinedWithRight(const Operator& join, OperatorPtr keys, std::vector<ScalarExpr> tests) {
  return MakeOperator(Join{JoinKind::kInner, {std::move(tests)}}, {join.input(1), std::move(keys)},
                      join.span(), OrderOver(*join.input(1)));
}

OperatorPtr WithKeysInInput(const OperatorPtr& op, const Operator* limit, RuleContext& context) {
  if (!IsOneSidedJoin(*op) || !ReachesCrossProduct(op->input(1))) return op;
  Join outer = *op->As<Join>();
  outer.predicate.conjuncts.clear();
  std::vector<ScalarExpr> tests;
  std::vector<Column> keys;
  for (const ScalarExpr& conjunct : ConjunctsOf(*op)) {
    const ScalarExpr* key = LeftKeyOf(conjunct, *op);
    const bool moves =
        key != nullptr &&
        // d has 0.0 for -0.0, which 1 / l.x tells apart.
        context.Guard("exact-keys", key->AsColumn() != nullptr || EqualMeansSame(*key), &conjunct);
    const bool can_fail = FactsOf(conjunct, *op).can_fail;
    if (!moves || can_fail) outer.predicate.conjuncts.push_back(conjunct);
    if (!moves) continue;
    tests.push_back(can_fail ? ScreenFor(conjunct) : conjunct);
    ForEachColumn(*key, [&](const Column& column) {
      if (std::ranges::count(keys, column) == 0) keys.push_back(column);
    });
  }
  const auto connects_tables = [&] {
    const OperatorPtr stand_in = MakeOperator(Values{keys}, {}, op->span());
    return FewestCrossProducts(JoinedWithRight(*op, stand_in, tests), context.cost_model()) <
           FewestCrossProducts(op->input(1), context.cost_model());
  };
  if (!context.Policy("connects-tables", tests.size() > 1 && connects_tables(), op.get()) ||
      // d reads all of l, and would meet the errors of rows that a LIMIT had never read.
      !context.Guard("whole-input", limit == nullptr || !MayStopBeforeError(*limit), op.get())) {
    return op;
  }

  OuterRows rows(op->input(0), keys, context);
  const OperatorPtr domain = rows.Domain();
  std::vector<ProjectItem> copies;
  for (size_t i = 0; i < keys.size(); ++i) {
    copies.push_back({keys[i], MakeColumnRef(domain->columns()[i])});
    outer.predicate.conjuncts.push_back(MakeCondition(
        expr::IsDistinct{/*negated=*/true}, {MakeColumnRef(keys[i]), copies[i].expr}, op->span()));
  }
  for (ScalarExpr& test : tests) test = Inlined(test, copies);
  return WithColumnsOf(*op, rows.Joined(std::move(outer), JoinedWithRight(*op, domain, tests),
                                        op->span(), op->order()));
}

void JoinKeysIntoInput(const OperatorPtr& root, RuleContext& context) {
  const Operator* no_limit = nullptr;
  context.Yield(RewriteBottomUp(root, no_limit, LimitOverInput,
                                [&](const OperatorPtr& op, const Operator* limit) {
                                  return WithKeysInInput(op, limit, context);
                                }));
}

}  // namespace

Rule JoinKeysIntoInputRule() {
  return {"JoinKeysIntoInputRule", {"exact-keys", "whole-input"}, JoinKeysIntoInput};
}

}  // namespace qe
