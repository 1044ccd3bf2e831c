// A pinned tree of inner joins  =>  Sort(by each relation's row number, the cheapest tree)
//
// Whatever its shape, a tree emits its rows in the order of its first relation, then its second,
// and so on. Sorting costs more than any order saves, unless the written one has a cross product.
// The right input of a left join counts as one more relation: a row that it extends has no number
// there, and needs none, being the only one of its left row.
#include <utility>

#include "engine/optimizer/joins/join_orderer.h"
#include "engine/optimizer/rule.h"

namespace qe {
namespace {

// Gives a pinned relation, with the column that numbers its rows added to the list.
using Number = absl::FunctionRef<OperatorPtr(const OperatorPtr&, std::vector<Column>&)>;

// `op` without the pins on the way to its cross products. Sorting by `numbers` restores its order.
OperatorPtr Unpinned(const OperatorPtr& op, Number number, std::vector<Column>& numbers) {
  if (CanFail(*op) || !ReachesCrossProduct(op)) return number(op, numbers);
  const size_t first = numbers.size();
  std::vector<OperatorPtr> inputs = op->inputs();
  inputs[0] = Unpinned(inputs[0], number, numbers);
  if (IsJoin(*op, JoinKind::kInner)) inputs[1] = Unpinned(inputs[1], number, numbers);
  if (IsJoin(*op, JoinKind::kLeft)) inputs[1] = number(inputs[1], numbers);
  Operator::Payload payload = op->payload();
  if (auto* project = std::get_if<Project>(&payload))
    std::ranges::move(PassThrough(std::span(numbers).subspan(first)),
                      std::back_inserter(project->items));
  return MakeOperator(std::move(payload), std::move(inputs), op->span());
}

OperatorPtr JoinedFreely(JoinRegion region, Span span, const CostModel& cost_model, Number number,
                         std::vector<Column>& numbers) {
  bool has_outer_join = false;
  for (OperatorPtr& relation : region.relations) {
    relation = Unpinned(relation, number, numbers);
    has_outer_join |= !IsPinned(relation->order());
  }
  OperatorPtr joined = OrderRegion(region, cost_model, span).plan;
  if (!has_outer_join) return joined;
  return OrderAllJoins(joined, cost_model, [](const Operator& part, bool is_top) {
    return !IsPinned(part.order()) && (is_top || !CanFail(part));
  });
}

bool AvoidsCrossProduct(const JoinRegion& region, const Operator& top,
                        const CostModel& cost_model) {
  const size_t written = CountCrossProducts(top);
  const auto unnumbered = [](const OperatorPtr& relation, std::vector<Column>&) {
    return relation;
  };
  std::vector<Column> none;
  return written > 0 && CountCrossProducts(*JoinedFreely(region, top.span(), cost_model, unnumbered,
                                                         none)) < written;
}

OperatorPtr Reorder(const OperatorPtr& op, RuleContext& context) {
  const std::optional<JoinRegion> region = RegionAt(op, [](const Operator& part, bool is_top) {
    return IsPinned(part.order()) && (is_top || !CanFail(part));
  });
  const auto reorder = [&](const OperatorPtr& input) { return Reorder(input, context); };
  if (!region ||
      !context.Policy("avoids-cross-product",
                      AvoidsCrossProduct(*region, *op, context.cost_model()), op.get())) {
    return MapInputs(op, reorder);
  }

  const auto number = [&](const OperatorPtr& relation, std::vector<Column>& numbers) {
    numbers.push_back(context.names().columns.New("", "__row", kBigint));
    return op->With(Window{{MakeRankingCall(Ranking::kRowNumber, numbers.back(), op->span())}},
                    {reorder(relation)});
  };
  std::vector<Column> numbers;
  const OperatorPtr joined =
      JoinedFreely(*region, op->span(), context.cost_model(), number, numbers);
  Sort sort;
  for (const Column& column : numbers) sort.keys.push_back({MakeColumnRef(column)});
  return WithOutputs(*region, *op, op->With(std::move(sort), {joined}));
}

void PinnedJoinOrder(const OperatorPtr& root, RuleContext& context) {
  context.Yield(Reorder(root, context));
}

}  // namespace

Rule PinnedJoinOrderRule() { return {"PinnedJoinOrderRule", {}, PinnedJoinOrder}; }

}  // namespace qe
