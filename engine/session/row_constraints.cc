#include "engine/session/row_constraints.h"

#include "engine/base/error.h"
#include "engine/sql/binding/binder.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

OperatorPtr PlanOfCheck(const TableSchemaPtr& table, const std::string& check) try {
  return sql::BindCheck(table, check);
} catch (const Error& error) {
  // Only plan text can bring a check that does not bind.
  Fail(error.category(), std::nullopt, "in CHECK ({}) of table '{}': {}", check, table->name,
       error.what());
}

}  // namespace

std::optional<Violation> FindFailedCheck(const Table& table, ThreadPool& pool) {
  const TableSchemaPtr& schema = table.schema();
  std::optional<Violation> first;
  for (const std::string& check : schema->checks) {
    const ColumnarBatch outcomes =
        ExecuteVectorized(Lower(PlanOfCheck(schema, check)), {{{schema->name, table}}}, pool, {});
    for (uint64_t row = 0; row < (first ? first->row : outcomes.rows); ++row) {
      const Int128 outcome = outcomes.columns[0].At(row).integer();
      if (outcome == sql::kCheckHolds) continue;
      first = {row, fmt::format("CHECK ({}) of table '{}' {}", check, schema->name,
                                outcome == sql::kCheckIsFalse ? "is false" : "raises an error")};
    }
  }
  return first;
}

std::optional<BrokenRow> FindBrokenRow(const Tables& tables, ThreadPool& pool) {
  for (const auto& [name, table] : tables.by_name) {
    if (const auto violation = FindFailedCheck(table, pool)) return BrokenRow{name, *violation};
    for (const ForeignKey& key : table.schema()->foreign_keys) {
      const auto parent = tables.by_name.find(key.parent);
      if (parent == tables.by_name.end()) continue;
      ConstraintChecker keys;
      Check(!keys.FindViolation(parent->second), "a table's own keys hold");
      if (const auto violation = keys.FindOrphan(table, 0, key, parent->second))
        return BrokenRow{name, *violation};
    }
  }
  return std::nullopt;
}

void FailAtBrokenRow(const BrokenRow& broken) {
  Fail(ErrorCategory::kInput, std::nullopt, "in row {} of table '{}', {}", broken.violation.row + 1,
       broken.table, broken.violation.message);
}

}  // namespace qe
