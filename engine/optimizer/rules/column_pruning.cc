// Drops the scanned columns, projected items, aggregates and window calls that nothing above reads.
//
// Equivalent plans have the same columns, so this runs on the whole plan after the memo.
#include <algorithm>
#include <utility>

#include "engine/optimizer/analysis/streaming.h"
#include "engine/optimizer/rule.h"
#include "engine/plan/model/column_set.h"

namespace qe {
namespace {

Scan PrunedScan(const Scan& scan, const ColumnSet& needed) {
  Scan pruned{scan.table, scan.binding};
  for (size_t i = 0; i < scan.columns.size(); ++i) {
    if (!needed.contains(scan.columns[i].id())) continue;
    pruned.columns.push_back(scan.columns[i]);
    pruned.ordinals.push_back(scan.ordinals[i]);
  }
  return pruned;
}

// An uncorrelated subquery raises even if nothing reads it.
bool HasSubquery(const AggregateCall& call) {
  return !SubplansOf(*MakeOperator(Aggregate{{}, {call}}, {}, {})).empty();
}

bool OnlyDropsColumns(const Operator& op) {
  return op.As<Project>() != nullptr &&
         std::ranges::all_of(op.As<Project>()->items, &ProjectItem::passes_through);
}

// `lateral` without the columns that nothing reads, which its subquery then need not give.
Lateral PrunedLateral(const Lateral& lateral, const ColumnSet& needed) {
  Subplan subplan = *lateral.subquery.As<expr::Subquery>()->plan;
  std::vector<Column> columns;
  Project kept;
  for (size_t i = 0; i < lateral.columns.size(); ++i) {
    if (!needed.contains(lateral.columns[i].id())) continue;
    columns.push_back(lateral.columns[i]);
    kept.items.push_back(ProjectItem::PassThrough(subplan.root->columns()[i]));
  }
  if (columns.size() == lateral.columns.size()) return lateral;
  subplan.root = subplan.root->With(std::move(kept), {subplan.root});
  return {MakeSubquery({MakeSubplan(std::move(subplan))}, std::nullopt, lateral.subquery.span()),
          std::move(columns), lateral.keeps_unmatched};
}

Operator::Payload PrunedPayload(const Operator& op, const ColumnSet& needed, RuleContext& context) {
  const auto is_unread = [&](const auto& item) { return !needed.contains(item.output.id()); };
  // A SUM that only a dropped HAVING conjunct read still raises if it overflows.
  const auto is_harmless = [&](bool can_fail) {
    return context.Guard("cannot-fail", !can_fail, &op);
  };
  Operator::Payload payload = op.payload();
  if (auto* scan = std::get_if<Scan>(&payload)) *scan = PrunedScan(*scan, needed);
  if (auto* ref = std::get_if<Ref>(&payload)) std::erase_if(ref->items, is_unread);
  if (auto* lateral = std::get_if<Lateral>(&payload)) *lateral = PrunedLateral(*lateral, needed);
  // The other set operations compare whole rows.
  if (auto* set = std::get_if<SetOp>(&payload); set != nullptr && set->kind == SetKind::kUnionAll)
    std::erase_if(set->items, is_unread);
  if (auto* project = std::get_if<Project>(&payload)) {
    std::erase_if(project->items, [&](const ProjectItem& item) {
      return is_unread(item) &&
             is_harmless(FactsOf(item.expr, op).can_fail || item.expr.has_subquery());
    });
  }
  if (auto* aggregate = std::get_if<Aggregate>(&payload)) {
    std::erase_if(aggregate->calls, [&](const AggregateCall& call) {
      return is_unread(call) && is_harmless(CanFail(call, op) || HasSubquery(call));
    });
  }
  if (auto* window = std::get_if<Window>(&payload)) {
    std::erase_if(window->calls, [&](const WindowCall& call) {
      if (!is_unread(call.aggregate)) return false;
      const OperatorPtr alone = op.WithPayload(Window{{call}});
      return is_harmless(CanFail(*alone) || !SubplansOf(*alone).empty());
    });
  }
  return payload;
}

// An operator that holds the rows of an Unnest would otherwise hold a copy of the list for each
// item.
OperatorPtr OnlyNeeded(const OperatorPtr& op, const ColumnSet& needed) {
  std::vector<Column> columns = op->columns();
  if (std::erase_if(columns, [&](const Column& column) { return !needed.contains(column.id()); }) ==
      0)
    return op;
  return op->With(Project{PassThrough(columns)}, {op});
}

OperatorPtr Prune(const OperatorPtr& op, const ColumnSet& needed, const Operator* limit,
                  RuleContext& context) {
  Operator::Payload payload = PrunedPayload(*op, needed, context);
  if (op->As<Window>() != nullptr && std::get<Window>(payload).calls.empty()) {
    // Without the Window, a LIMIT above it could stop before a row that raises.
    if (context.Guard("cannot-fail", limit == nullptr || !limit->properties().subtree_can_fail,
                      op.get())) {
      return Prune(op->input(), needed, limit, context);
    }
    payload = op->payload();
  }
  const bool is_same = payload == op->payload();
  OperatorPtr pruned = is_same ? op : op->WithPayload(std::move(payload));
  pruned = MapSubplans(pruned, [&](const SubplanPtr& subplan) {
    return Prune(subplan->root, ColumnsNeededOf(*subplan), nullptr, context);
  });
  // The last input first: what a With needs of its definition is what the Refs in its body keep.
  for (size_t side = op->inputs().size(); side-- > 0;) {
    std::vector<OperatorPtr> inputs = pruned->inputs();
    inputs[side] = Prune(inputs[side], ColumnsNeededBelow(*pruned, side, needed),
                         LimitOverInput(*op, side, limit), context);
    const bool picks_its_own = op->As<Project>() != nullptr || op->As<Aggregate>() != nullptr;
    if (picks_its_own && OnlyDropsColumns(*inputs[side]))
      inputs[side] = OperatorPtr(inputs[side]->input());
    if (inputs != pruned->inputs()) pruned = pruned->WithInputs(std::move(inputs));
  }
  return op->As<Unnest>() != nullptr ? OnlyNeeded(pruned, needed) : pruned;
}

void ColumnPruning(const OperatorPtr& root, RuleContext& context) {
  OperatorPtr pruned = Prune(root, AllColumnsOf(*root), nullptr, context);
  if (pruned != root) context.Yield(std::move(pruned));
}

}  // namespace

Rule ColumnPruningRule() { return {"ColumnPruningRule", {"cannot-fail"}, ColumnPruning}; }

}  // namespace qe
