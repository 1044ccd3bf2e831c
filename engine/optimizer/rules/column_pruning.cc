// Drops the scanned columns, projected items and aggregates that nothing above reads.
//
// Equivalent plans have the same columns, so this runs on the whole plan after the memo.
#include <utility>

#include "engine/optimizer/rules/rules.h"
#include "engine/plan/column_set.h"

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

OperatorPtr Prune(const OperatorPtr& op, const ColumnSet& needed, RuleContext& context) {
  const auto is_idle = [&](const Column& output, const ScalarExpr& expr, bool can_fail) {
    // A SUM that only a dropped HAVING conjunct read still raises if it overflows.
    return !needed.contains(output.id()) &&
           context.Guard("cannot-fail", !can_fail && !expr.has_subquery(), op.get());
  };
  Operator::Payload payload = op->payload();
  if (auto* scan = std::get_if<Scan>(&payload)) *scan = PrunedScan(*scan, needed);
  if (auto* project = std::get_if<Project>(&payload)) {
    std::erase_if(project->items, [&](const ProjectItem& item) {
      return is_idle(item.output, item.expr, FactsOf(item.expr, *op).can_fail);
    });
  }
  if (auto* aggregate = std::get_if<Aggregate>(&payload)) {
    std::erase_if(aggregate->calls, [&](const AggregateCall& call) {
      return is_idle(call.output, call.argument, CanFail(call, *op));
    });
  }
  const OperatorPtr pruned =
      MapSubplans(payload == op->payload() ? op : op->WithPayload(std::move(payload)),
                  [&](const SubplanPtr& subplan) {
                    return Prune(subplan->root, ColumnsNeededOf(*subplan), context);
                  });
  const ColumnSet needed_below = ColumnsNeededBelow(*pruned, needed);
  return MapInputs(pruned,
                   [&](const OperatorPtr& input) { return Prune(input, needed_below, context); });
}

void Apply(const OperatorPtr& root, RuleContext& context) {
  OperatorPtr pruned = Prune(root, AllColumnsOf(*root), context);
  if (pruned != root) context.Yield(std::move(pruned));
}

}  // namespace

Rule ColumnPruningRule() { return {"ColumnPruningRule", {"cannot-fail"}, Apply}; }

}  // namespace qe
