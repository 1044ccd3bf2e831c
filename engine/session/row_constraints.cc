#include "engine/session/row_constraints.h"

#include <numeric>

#include "engine/base/error.h"
#include "engine/interpreter/interpreter.h"
#include "engine/sql/binding/binder.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

sql::BoundCheck BindStoredCheck(const TableSchemaPtr& table, const std::string& check) try {
  return sql::BindCheck(table, check);
} catch (const Error& error) {
  // Only plan text can bring a check that does not bind.
  Fail(error.category(), std::nullopt, "in CHECK ({}) of table '{}': {}", check, table->name,
       error.what());
}

// Computes the condition again on that row alone, to learn whether it is FALSE or which error it
// has.
std::string DescribeBreach(const Table& table, uint64_t row, const sql::BoundCheck& check) {
  const TableSchema& schema = *table.schema();
  const std::string where =
      check.columns.empty()
          ? ""
          : " for " + DescribeValues(schema, check.columns, table.At(row, check.columns));
  std::vector<size_t> all(schema.columns.size());
  std::iota(all.begin(), all.end(), 0);
  ColumnarBatch alone = EmptyBatchFor(schema);
  alone.PushRow(table.At(row, all));
  try {
    Interpret(*check.condition, {{{schema.name, Table(schema).WithRows(std::move(alone))}}});
  } catch (const Error& error) {
    return fmt::format("fails{}: {}", where, error.what());
  }
  return "is false" + where;
}

}  // namespace

std::optional<Violation> FindFailedCheck(const Table& table, ThreadPool& pool) {
  const TableSchemaPtr& schema = table.schema();
  std::optional<Violation> first;
  for (const std::string& check : schema->checks) {
    const sql::BoundCheck bound = BindStoredCheck(schema, check);
    const ColumnarBatch is_broken =
        ExecuteVectorized(Lower(bound.is_broken), {{{schema->name, table}}}, pool, {});
    for (uint64_t row = 0; row < (first ? first->row : is_broken.rows); ++row) {
      if (!is_broken.columns[0].At(row).is_true()) continue;
      first = {row, fmt::format("CHECK ({}) of table '{}' {}", check, schema->name,
                                DescribeBreach(table, row, bound))};
    }
  }
  return first;
}

std::optional<BrokenRow> FindBrokenRow(const Tables& tables, ThreadPool& pool) {
  for (const auto& [name, table] : tables.by_name) {
    if (!table.has_rows()) continue;
    if (const auto violation = FindFailedCheck(table, pool)) return BrokenRow{name, *violation};
    for (const ForeignKey& key : table.schema()->foreign_keys) {
      const auto parent = tables.by_name.find(key.parent);
      if (parent == tables.by_name.end() || !parent->second.has_rows()) continue;
      const Table parent_rows = parent->second.InMemory(pool);
      ConstraintChecker keys;
      Check(!keys.FindViolation(parent_rows), "a table's own keys hold");
      if (const auto violation = keys.FindOrphan(table, 0, key, parent_rows))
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
