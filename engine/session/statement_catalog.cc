#include "engine/session/statement_catalog.h"

#include "engine/base/error.h"

namespace qe {

TableSchemaPtr StatementCatalog::OpenTable(const std::string& name) {
  return Keep(database_.Open(name));
}

TableSchemaPtr StatementCatalog::OpenFile(const std::string& path) {
  if (files_.contains(path)) return files_.at(path);
  // A plan finds its tables by name, and a/t.csv, b/t.csv and a table t may all be in one.
  const std::string stem = TableNameOfFile(path);
  std::string name = stem;
  for (int number = 2; name.empty() || database_.Has(name) || tables_.by_name.contains(name);
       ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return files_[path] = Keep(database_.OpenFile(path, {name}));
}

TableSchemaPtr StatementCatalog::OpenFromHeader(const TableInHeader& header) {
  std::optional<std::string> path = database_.PathOf(header.schema.name);
  if (!path) path = header.path;
  if (path) return Keep(database_.OpenFile(*path, header.schema));

  ColumnarBatch rows = EmptyBatchFor(header.schema);
  for (const std::vector<Value>& row : header.rows) rows.PushRow(row);
  Table table = Table(header.schema, {}).WithRows(std::move(rows));
  if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table)) {
    Fail(ErrorCategory::kInput, std::nullopt, "in row {}, {}", violation->row + 1,
         violation->message);
  }
  return Keep({std::move(table)});
}

Query StatementCatalog::QueryOf(Plan plan, Source source) && {
  return {std::move(plan), std::move(source), std::move(tables_), std::move(paths_)};
}

TableSchemaPtr StatementCatalog::Keep(OpenedTable opened) {
  const std::string name = opened.table.schema()->name;
  if (opened.path) paths_[name] = *opened.path;
  return tables_.by_name.try_emplace(name, std::move(opened.table)).first->second.schema();
}

}  // namespace qe
