// With(d, ... Ref ... Ref ...)  =>  ... d ... d ...
//
// Where a join in d multiplies its rows, to compute them again costs less than to hold them. Each
// copy also gets its own reader's filters and join keys.
#include "engine/optimizer/analysis/streaming.h"
#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/fresh_columns.h"

namespace qe {
namespace {

bool GivesMoreThanItReads(const OperatorPtr& definition, const CostModel& model) {
  if (definition->inputs().empty()) return false;
  double read = 0;
  std::vector<OperatorPtr> open = {definition};
  while (!open.empty()) {
    const OperatorPtr op = open.back();
    open.pop_back();
    if (op->inputs().empty()) read += model.EstimateRoot(op).rows;
    open.insert(open.end(), op->inputs().begin(), op->inputs().end());
  }
  return model.EstimateRoot(definition).rows > read;
}

size_t CountReaders(const Operator& root, const std::string& name) {
  size_t readers = 0;
  ForEachOperator(root, [&](const Operator& op) {
    readers += op.As<Ref>() != nullptr && op.As<Ref>()->name == name ? 1 : 0;
  });
  return readers;
}

// Leaves the readers in subqueries and recursions, which may run many times.
OperatorPtr WithCopiesOf(const Operator& with, const OperatorPtr& op, ColumnMint& mint) {
  const std::string& name = with.As<With>()->name;
  if (op->As<Recursive>() != nullptr || (op->As<With>() != nullptr && op->As<With>()->name == name))
    return op;
  const auto* ref = op->As<Ref>();
  if (ref == nullptr || ref->name != name)
    return MapInputs(op, [&](const OperatorPtr& input) { return WithCopiesOf(with, input, mint); });
  const OperatorPtr copy = CopyOf(with.input(0), mint);
  const std::vector<Column>& originals = with.input(0)->columns();
  Project renaming;
  for (const auto& [output, source] : ref->items)
    renaming.items.push_back(
        {output,
         MakeColumnRef(copy->columns()[std::ranges::find(originals, source) - originals.begin()])});
  return op->With(std::move(renaming), {copy});
}

OperatorPtr WithSharedInlined(const OperatorPtr& op, RuleContext& context) {
  constexpr size_t kMostCopies = 4;
  if (op->As<With>() == nullptr) return op;
  const OperatorPtr& definition = op->input(0);
  const OperatorPtr body = WithSharedInlined(op->input(1), context);
  OperatorPtr shared = body == op->input(1) ? op : op->WithInputs({definition, body});
  const std::string& name = op->As<With>()->name;
  if (!context.Policy("multiplies-rows",
                      CountReaders(*body, name) <= kMostCopies && IsEasyToCopy(*definition) &&
                          GivesMoreThanItReads(definition, context.cost_model()),
                      op.get()))
    return shared;

  // A shared CTE raises even if no reader gets to that row.
  if (!context.Guard("cannot-fail", !definition->properties().subtree_can_fail, op.get()))
    return shared;
  // A LIMIT reads all of a join, and would meet the errors of rows that it had never read.
  bool may_stop_early = false;
  ForEachOperator(*body, [&](const Operator& part) {
    may_stop_early |= part.As<Limit>() != nullptr && MayStopBeforeError(part);
  });
  if (!context.Guard("whole-input", !may_stop_early, op.get())) return shared;
  const OperatorPtr inlined = WithCopiesOf(*op, body, context.names().columns);
  return context.Policy("read-once-each", CountReaders(*inlined, name) == 0, op.get()) ? inlined
                                                                                       : shared;
}

void InlineShared(const OperatorPtr& root, RuleContext& context) {
  context.Yield(WithSharedInlined(root, context));
}

}  // namespace

Rule InlineSharedRule() {
  return {"InlineSharedRule", {"cannot-fail", "whole-input"}, InlineShared};
}

}  // namespace qe
