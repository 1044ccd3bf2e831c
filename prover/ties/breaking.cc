#include "prover/ties/breaking.h"

#include <algorithm>

#include "prover/new_columns.h"

#include "engine/functions/registry.h"
#include "engine/optimizer/premises.h"
#include "engine/plan/model/subplan.h"

namespace qe::prover {
namespace {

class Reorderer {
 public:
  Reorderer(const std::vector<const Operator*>& ops, size_t way) : ops_(ops), way_(way) {}

  OperatorPtr Rewrite(const OperatorPtr& original) {
    OperatorPtr op =
        MapSubplans(MapInputs(original, [&](const OperatorPtr& input) { return Rewrite(input); }),
                    [&](const SubplanPtr& subplan) { return Rewrite(subplan->root); });
    if (std::ranges::count(ops_, original.get()) == 0) return op;
    if (op->As<Limit>() != nullptr && SortBelow(*op) != nullptr) return ReorderedBelowSort(op);
    Operator::Payload payload = op->payload();
    if (auto* aggregate = std::get_if<Aggregate>(&payload))
      for (AggregateCall& call : aggregate->calls) Open(call);
    if (auto* window = std::get_if<Window>(&payload))
      for (WindowCall& call : window->calls) OpenInWindow(call.aggregate);
    return op->With(std::move(payload), {Reordered(op->input())});
  }

 private:
  // MODE and ARG_MIN pick the smallest of the values that tie, in whatever order the rows come. So
  // they are changed to pick otherwise.
  void Open(AggregateCall& call) const {
    if (call.function == AggregateFunction::kMode) call.second = MakeBoolean(way_ % 2 == 1);
    if (const std::optional<SortKey> key = KeyOfArgExtreme(call)) {
      call.function = AggregateFunction::kFirstValue;
      call.order = {*key};
    }
  }

  // The window's order would settle the ties of the call's own, so the values are made to.
  void OpenInWindow(AggregateCall& call) const {
    Open(call);
    if (HasOwnOrder(call) && !call.distinct)
      call.order.push_back({AsKey(call.argument), way_ % 2 == 1});
  }

  OperatorPtr ReorderedBelowSort(const OperatorPtr& op) {
    return op->WithInputs(
        {op->As<Sort>() != nullptr ? Reordered(op->input()) : ReorderedBelowSort(op->input())});
  }

  OperatorPtr Reordered(const OperatorPtr& rows) {
    if (way_ == 0) return rows;
    const Span span = rows->span();
    const Column number = columns_.New("row", kBigint);
    const OperatorPtr numbered =
        MakeOperator(Window{{MakeRankingCall(Ranking::kRowNumber, number, span)}}, {rows}, span);
    SortKey key{MakeColumnRef(number), /*descending=*/true};
    if (way_ > 1) {
      const Function& draw = *FindFunction("draw", std::array{kBigint, kBigint, kBigint});
      key.expr =
          MakeApplication(draw, {MakeInteger(way_), MakeInteger(shuffles_++), key.expr}, span);
    }
    return MakeOperator(Project{PassThrough(rows->columns())},
                        {MakeOperator(Sort{{key}}, {numbered}, span)}, span);
  }

  const std::vector<const Operator*>& ops_;
  size_t way_;
  NewColumns columns_{NewColumns::Purpose::kTieBreaking};
  size_t shuffles_ = 0;
};

}  // namespace

OperatorPtr WithTiesBroken(const OperatorPtr& root, const std::vector<const Operator*>& ops,
                           size_t way) {
  return Reorderer(ops, way).Rewrite(root);
}

std::vector<OperatorPtr> WithInnerTiesBroken(const OperatorPtr& given) {
  const OperatorPtr root = TrustingOnly(given, {});
  const Operator* last = root.get();
  while (last->As<With>() != nullptr || OnlyPicksColumns(*last)) last = last->inputs().back().get();
  std::vector<const Operator*> open;
  for (const Tie& tie : FindTies(*root)) {
    if (!tie.is_settled && (tie.op != last || last->As<Limit>() == nullptr)) open.push_back(tie.op);
  }
  std::vector<OperatorPtr> plans;
  for (size_t way = 0; way < kWaysToBreakTies && !open.empty(); ++way)
    plans.push_back(WithTiesBroken(root, open, way));
  return plans;
}

}  // namespace qe::prover
