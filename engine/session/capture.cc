#include "engine/session/capture.h"

#include <utility>

#include "engine/catalog/observed_facts.h"
#include "engine/optimizer/optimizer.h"
#include "engine/optimizer/premises.h"
#include "engine/physical/physical_plan.h"
#include "engine/session/status.h"

namespace qe {
namespace {

// Goes through every step that asks the samples a question, and returns the physical plan.
std::string PlannedInFull(const Query& query) {
  const Optimizer optimizer(query.WithoutExplain(), {});
  optimizer.Report();
  return PrintPhysicalPlan(Lower(optimizer.best()));
}

Query WithoutValues(Query query) {
  for (auto& [name, table] : query.tables.by_name)
    table = table.WithSchema(WithRoundRanges(*table.schema()));
  query.plan.root = WithTables(query.plan.root, [&](const TableSchema& table) {
    return query.tables.by_name.at(table.name).schema();
  });
  return query;
}

}  // namespace

absl::StatusOr<Capture> CaptureWithoutRows(const Query& query, bool hides_values) {
  return Guarded(&query.source, [&] {
    const std::string plan = PlannedInFull(query);
    const Query captured = hides_values ? WithoutValues(query) : query;
    const bool gives_same_plan = !hides_values || PlannedInFull(captured) == plan;
    return Capture{PrintQuery(captured, /*with_rows=*/false), gives_same_plan};
  });
}

}  // namespace qe
