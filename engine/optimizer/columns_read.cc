#include "engine/optimizer/columns_read.h"

#include "engine/optimizer/cost/cost_model.h"
#include "engine/optimizer/rewriter.h"
#include "engine/plan/model/subplan.h"

namespace qe {

ColumnsByTable ColumnsRead(const OperatorPtr& root) {
  if (root->As<Explain>() != nullptr) return ColumnsRead(root->input());
  const OptimizerOptions pruning{.only_rules = {{"ColumnPruningRule"}}};
  const std::unique_ptr<CostModel> cost_model = MakeBasicCostModel();
  Journal journal;
  RuleRunner runner({pruning, *cost_model, journal, Language::kSql});
  ColumnsByTable read;
  ForEachOperator(*RewriteRoot(root, kOnBest, runner), [&](const Operator& op) {
    if (const auto* scan = op.As<Scan>())
      read[scan->table->name].insert(scan->ordinals.begin(), scan->ordinals.end());
  });
  return read;
}

}  // namespace qe
