#include "engine/session/fetch.h"

#include <algorithm>

#include "engine/optimizer/optimizer.h"
#include "engine/plan/model/subplan.h"
#include "engine/session/row_group_pruning.h"

namespace qe {
namespace {

// What a plan needs of one table.
struct Demand {
  std::set<size_t> columns;
  std::set<const Operator*> filters;  // Directly above a Scan.
  bool every_row = false;
};

Demand DemandOn(const std::string& table, const Operator& plan) {
  Demand demand;
  const auto note = [&](const Operator& op, const Operator* above) {
    const auto* scan = op.As<Scan>();
    if (scan == nullptr || scan->table->name != table) return;
    demand.columns.insert(scan->ordinals.begin(), scan->ordinals.end());
    if (above != nullptr && above->As<Filter>() != nullptr) {
      demand.filters.insert(above);
    } else {
      demand.every_row = true;
    }
  };
  note(plan, nullptr);
  ForEachOperator(plan, [&](const Operator& op) {
    for (const OperatorPtr& input : op.inputs()) note(*input, &op);
    for (const SubplanPtr& subplan : SubplansOf(op)) note(*subplan->root, nullptr);
  });
  return demand;
}

// A bound plan scans every column, so it is the best plan that tells which of them the query needs.
// Then the query fails alike whichever plan runs.
void RequireSupported(const Query& query, const std::string& name, const Demand& demand) {
  const ParquetTable& table = *query.unread.at(name).files;
  if (std::ranges::all_of(demand.columns, [&](size_t column) { return table.Supports(column); }))
    return;
  const OperatorPtr& root = query.WithoutExplain();
  const OperatorPtr best = query.plan.stage == Stage::kBound ? Optimizer(root, {}).best() : root;
  for (const size_t column : DemandOn(name, *best).columns) table.RequireSupported(column);
}

Table Fetch(const Query& query, const std::string& name, const Demand& demand, ThreadPool& pool) {
  RequireSupported(query, name, demand);
  const auto wanted = [&](const ParquetTable::RowGroup& group) {
    return demand.every_row || !std::ranges::all_of(demand.filters, [&](const Operator* filter) {
             return RulesOut(*filter, group);
           });
  };
  ParquetTable& table = *query.unread.at(name).files;
  return {{name, table.schema().columns}, table.Fetch(demand.columns, wanted, pool)};
}

}  // namespace

Tables TablesFor(const Query& query, const Operator& plan, ThreadPool& pool) {
  Tables tables = query.tables;
  for (const auto& [name, table] : query.unread)
    tables.by_name.emplace(name, Fetch(query, name, DemandOn(name, plan), pool));
  return tables;
}

Query WithAllRows(Query query, ThreadPool& pool) {
  for (const auto& [name, table] : query.unread) {
    Demand all{.every_row = true};
    for (size_t i = 0; i < table.schema->columns.size(); ++i) all.columns.insert(i);
    query.tables.by_name.emplace(name, Fetch(query, name, all, pool));
  }
  query.unread.clear();
  return query;
}

}  // namespace qe
