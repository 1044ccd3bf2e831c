// SemiJoin([b.x = r.x, c.y = r.y], b CROSS JOIN c, r)
//   =>  InnerJoin([b.x = d.x, c.y = d.y], b CROSS JOIN c, d)
//
// where d has each (r.x, r.y) once. A pair meets at most one row of d, so it is not repeated, and
// join ordering can now connect b and c through d. If the semi join has other conjuncts, it stays
// on top to test them, and d reads a copy of r.
#include <utility>

#include "engine/optimizer/bottom_up.h"
#include "engine/optimizer/joins/join_orderer.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/fresh_columns.h"
#include "engine/plan/properties/join_keys.h"

namespace qe {
namespace {

struct Key {
  ScalarExpr equality;
  size_t right_operand;
};

std::vector<Key> KeysOf(const Operator& join, const RuleContext& context) {
  std::vector<Key> keys;
  for (const ScalarExpr& conjunct : ConjunctsOf(join)) {
    // A pair could pass a screen with several rows of d.
    if (EqualityIn(conjunct) != &conjunct || conjunct.has_subquery()) continue;
    const std::optional<size_t> left = LeftOperandOf(conjunct, join);
    // d would compute 1 / r.x for rows that the other conjuncts reject.
    if (left && context.Guard("cannot-fail", !FactsOf(conjunct, join).can_fail, &conjunct))
      keys.push_back({conjunct, 1 - *left});
  }
  return keys;
}

// `values` has a column for each key.
OperatorPtr JoinedWithLeft(const Operator& join, const std::vector<Key>& keys, OperatorPtr values) {
  std::vector<ScalarExpr> tests;
  for (const Key& key : keys) {
    std::vector<ScalarExpr> operands = key.equality.args();
    operands[key.right_operand] = MakeColumnRef(values->columns()[tests.size()]);
    tests.emplace_back(key.equality.payload(), std::move(operands), kBoolean, key.equality.span());
  }
  return MakeOperator(Join{JoinKind::kInner, {std::move(tests)}}, {join.input(), std::move(values)},
                      join.span(), OrderOver(*join.input()));
}

OperatorPtr WithKeysInProduct(const OperatorPtr& op, RuleContext& context) {
  if (!IsJoin(*op, JoinKind::kSemi) || !ReachesCrossProduct(op->input())) return op;
  const std::vector<Key> keys = KeysOf(*op, context);
  ColumnMint& mint = context.names().columns;
  Project operands;
  for (const Key& key : keys) {
    const ScalarExpr& operand = key.equality.arg(key.right_operand);
    operands.items.push_back({mint.New("", "__key", operand.type()), operand});
  }
  const OperatorPtr values = MakeOperator(std::move(operands), {op->input(1)}, op->span());
  const auto connects_tables = [&] {
    const OperatorPtr stand_in = MakeOperator(Values{values->columns()}, {}, op->span());
    return FewestCrossProducts(JoinedWithLeft(*op, keys, stand_in), context.cost_model()) <
           FewestCrossProducts(op->input(), context.cost_model());
  };
  const bool stays = keys.size() < ConjunctsOf(*op).size();
  if (!context.Policy("connects-tables", keys.size() > 1 && connects_tables(), op.get()) ||
      !context.Policy("easy-to-copy", !stays || IsEasyToCopy(*values), op.get())) {
    return op;
  }

  const OperatorPtr distinct = values->With(Distinct{}, {stays ? CopyOf(values, mint) : values});
  const OperatorPtr joined = JoinedWithLeft(*op, keys, distinct);
  return WithColumnsOf(*op, stays ? op->WithInputs({joined, op->input(1)}) : joined);
}

void SemiJoinKeysIntoProduct(const OperatorPtr& root, RuleContext& context) {
  context.Yield(
      RewriteBottomUp(root, [&](const OperatorPtr& op) { return WithKeysInProduct(op, context); }));
}

}  // namespace

Rule SemiJoinKeysIntoProductRule() {
  return {"SemiJoinKeysIntoProductRule", {"cannot-fail"}, SemiJoinKeysIntoProduct};
}

}  // namespace qe
