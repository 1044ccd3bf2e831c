#include "engine/session/statement_catalog.h"

#include "engine/base/error.h"
#include "engine/io/parquet_table.h"

namespace qe {

TableSchemaPtr StatementCatalog::OpenTable(const std::string& name) {
  return Keep(database_.Open(name));
}

TableSchemaPtr StatementCatalog::OpenFile(const FileSource& source) {
  if (files_.contains(source.identity())) return files_.at(source.identity());
  // A plan finds its tables by name, and a/t.csv, b/t.csv and a table t may all be in one.
  const std::string stem = TableNameOfFile(source.path);
  std::string name = stem;
  for (int number = 2; name.empty() || database_.Has(name) || tables_.by_name.contains(name) ||
                       unread_.contains(name);
       ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return files_[source.identity()] = Keep(database_.OpenFile(source, {name}));
}

TableSchemaPtr StatementCatalog::OpenFromHeader(const TableInHeader& header) {
  std::optional<FileSource> source = database_.SourceOf(header.schema.name);
  if (!source) source = header.file;
  if (source) return Keep(database_.OpenFile(*source, header.schema));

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
  return {std::move(plan),   std::move(source), std::move(tables_), std::move(paths_), {},
          std::move(unread_)};
}

TableSchemaPtr StatementCatalog::Keep(OpenedTable opened) {
  const std::string name = opened.table.schema()->name;
  if (opened.source) paths_[name] = *opened.source;
  if (opened.source && database_.only_describes_files()) {
    // Without statistics, which would prove it empty.
    auto schema = std::make_shared<TableSchema>(TableSchema{name, opened.table.schema()->columns});
    return unread_.try_emplace(name, UnreadTable{schema}).first->second.schema;
  }
  if (opened.unread != nullptr) {
    auto schema = std::make_shared<TableSchema>(opened.unread->schema());
    schema->name = name;
    return unread_.try_emplace(name, UnreadTable{schema, opened.unread}).first->second.schema;
  }
  return tables_.by_name.try_emplace(name, std::move(opened.table)).first->second.schema();
}

}  // namespace qe
