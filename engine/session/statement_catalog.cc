#include "engine/session/statement_catalog.h"

#include "engine/base/error.h"
#include "engine/catalog/observed_facts.h"
#include "engine/io/parquet/table.h"
#include "engine/storage/fact_check.h"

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
  if (source && !source->options.exact)
    source->options.exact =
        header.file ? header.file->options.exact : header.schema.statistics.has_value();
  const std::string& name = header.schema.name;
  if (!header.facts.empty()) premises_[name] = header.facts;
  if (!source && header.schema.statistics) {
    const auto schema = std::make_shared<const TableSchema>(header.schema);
    return unread_.try_emplace(name, UnreadTable{schema}).first->second.schema;
  }
  OpenedTable opened = RowsFor(header, source);
  RequireFacts(header, opened);
  return Keep(std::move(opened));
}

OpenedTable StatementCatalog::RowsFor(const TableInHeader& header,
                                      const std::optional<FileSource>& source) {
  if (source) return database_.OpenFile(*source, header.schema);
  ColumnarBatch rows = EmptyBatchFor(header.schema);
  for (const std::vector<Value>& row : header.rows) rows.PushRow(row);
  Table table = Table(header.schema, {}).WithRows(std::move(rows));
  if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table)) {
    Fail(ErrorCategory::kInput, std::nullopt, "in row {}, {}", violation->row + 1,
         violation->message);
  }
  return {std::move(table)};
}

void StatementCatalog::RequireFacts(const TableInHeader& header, const OpenedTable& opened) const {
  for (size_t i = 0; i < header.facts.size(); ++i) {
    const ObservedFact& fact = header.facts[i];
    if (opened.unread != nullptr && StatisticsProve(opened.unread->schema(), fact)) continue;
    const auto every_group = [](const ParquetTable::RowGroup&) { return true; };
    const std::optional<std::string> breach =
        opened.unread == nullptr
            ? FindBreach(opened.table, fact)
            : FindBreach({header.schema,
                          opened.unread->Fetch({fact.column}, every_group, database_.pool())},
                         fact);
    if (!breach) continue;
    throw Error(ErrorCategory::kInput,
                fmt::format("the plan rests on a fact that table '{}' breaks: {}, but {}",
                            header.schema.name, PrintFact(header.schema, fact), *breach),
                header.fact_spans[i],
                "plan the query again, or save qe-bind's plan, which holds for any data");
  }
}

Query StatementCatalog::QueryOf(Plan plan, Source source) && {
  return {std::move(plan),    std::move(source),   std::move(tables_), std::move(paths_), {},
          std::move(unread_), std::move(premises_)};
}

TableSchemaPtr StatementCatalog::Keep(OpenedTable opened) {
  const std::string name = opened.table.schema()->name;
  if (opened.source) paths_[name] = *opened.source;
  if (opened.source && database_.only_describes_files()) {
    // The schema gets no statistics, since those would prove the table empty.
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
