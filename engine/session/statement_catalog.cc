#include "engine/session/statement_catalog.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/catalog/observed_facts.h"
#include "engine/storage/fact_check.h"

namespace qe {

namespace {

void RequireFacts(const TableInHeader& header, const Table& table) {
  for (size_t i = 0; i < header.facts.size(); ++i) {
    const ObservedFact& fact = header.facts[i];
    const std::optional<std::string> breach = FindBreach(table, fact);
    if (!breach) continue;
    throw Error(ErrorCategory::kInput,
                fmt::format("the plan rests on a fact that table '{}' breaks: {}, but {}",
                            header.schema.name, PrintFact(header.schema, fact), *breach),
                header.fact_spans[i],
                "plan the query again, or save qe-bind's plan, which holds for any data");
  }
}

// The query then fails alike whichever plan runs, though a bound plan scans every column.
void RequireSupportedColumns(const OperatorPtr& root, const Tables& tables) {
  std::optional<ColumnsByTable> read;
  for (const auto& [name, table] : tables.by_name) {
    for (size_t i = 0; table.has_rows() && i < table.schema()->columns.size(); ++i) {
      const std::optional<Error> refusal = table.source()->RefusalOf(i);
      if (!refusal) continue;
      if (!read) read = ColumnsRead(root);
      if ((*read)[name].contains(i)) throw Error(*refusal);
    }
  }
}

}  // namespace

void StatementCatalog::Bind(absl::FunctionRef<OperatorPtr()> bind) {
  may_guess_ = true;
  const std::optional<ColumnsByTable> wanted = BindToGuesses(bind);
  may_guess_ = false;
  if (guessed_.empty() || (wanted && BindTo(*wanted, bind))) return;
  Forget();
  bind();
}

std::optional<ColumnsByTable> StatementCatalog::BindToGuesses(
    absl::FunctionRef<OperatorPtr()> bind) try {
  const OperatorPtr root = bind();
  if (root == nullptr) guessed_.clear();
  return guessed_.empty() || needs_every_type_ ? std::nullopt : std::optional(ColumnsRead(root));
} catch (const Error& error) {
  // It may be a wrong guess that does not fit the query.
  if (guessed_.empty() || error.category() == ErrorCategory::kInput) throw;
  return std::nullopt;
}

// An expression whose value nothing needs must still bind, and may not do so with VARCHAR.
bool StatementCatalog::BindTo(const ColumnsByTable& wanted, absl::FunctionRef<OperatorPtr()> bind) {
  Forget();
  wanted_ = &wanted;
  ColumnsByTable read;
  try {
    read = ColumnsRead(bind());
  } catch (const Error& error) {
    if (error.category() == ErrorCategory::kInput) throw;
    return false;
  }
  wanted_ = nullptr;
  return std::ranges::all_of(guessed_, [&](const auto& guess) {
    const std::string& name = guess.first;
    return !read.contains(name) ||
           (wanted.contains(name) && std::ranges::includes(wanted.at(name), read.at(name)));
  });
}

void StatementCatalog::Forget() {
  wanted_ = nullptr;
  tables_ = {};
  paths_.clear();
  files_.clear();
}

WantedColumns StatementCatalog::WantedOf(const std::string& name) const {
  if (wanted_ == nullptr || !guessed_.contains(name)) return std::nullopt;
  return wanted_->contains(name) ? wanted_->at(name) : std::set<size_t>();
}

TableSchemaPtr StatementCatalog::KeepGuess(const std::string& name,
                                           std::vector<ColumnDefinition> columns) {
  const auto schema = std::make_shared<const TableSchema>(TableSchema{name, std::move(columns)});
  return guessed_.try_emplace(name, schema).first->second;
}

TableSchemaPtr StatementCatalog::OpenTable(const std::string& name) {
  if (auto guess = may_guess_ ? database_.Guess(name) : std::nullopt)
    return KeepGuess(name, *std::move(guess));
  return Keep(database_.Open(name, WantedOf(name)));
}

TableSchemaPtr StatementCatalog::OpenFile(const FileSource& source) {
  if (files_.contains(source.identity())) return files_.at(source.identity());
  // A plan finds its tables by name, and a/t.csv, b/t.csv and a table t may all be in one.
  const std::string stem = TableNameOfFile(source.path);
  std::string name = stem;
  for (int number = 2; name.empty() || database_.Has(name) || tables_.by_name.contains(name) ||
                       (may_guess_ && guessed_.contains(name));
       ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  if (auto guess = may_guess_ ? database_.GuessFile(source, name) : std::nullopt)
    return files_[source.identity()] = KeepGuess(name, *std::move(guess));
  return files_[source.identity()] = Keep(database_.OpenFile(source, {name}, WantedOf(name)));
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
    const Error refusal(ErrorCategory::kInput,
                        fmt::format("the plan has no rows for table '{}', so it cannot run", name),
                        std::nullopt, "give them with --table or --data");
    return Keep({Table::WithoutRows(header.schema, refusal)});
  }
  OpenedTable opened = RowsFor(header, source);
  RequireFacts(header, opened.table);
  return Keep(std::move(opened));
}

OpenedTable StatementCatalog::RowsFor(const TableInHeader& header,
                                      const std::optional<FileSource>& source) {
  if (source) return database_.OpenFile(*source, header.schema);
  ColumnarBatch rows = EmptyBatchFor(header.schema);
  for (const std::vector<Value>& row : header.rows) rows.PushRow(row);
  Table table = Table(header.schema).WithRows(std::move(rows));
  if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table)) {
    Fail(ErrorCategory::kInput, std::nullopt, "in row {}, {}", violation->row + 1,
         violation->message);
  }
  return {std::move(table)};
}

Query StatementCatalog::QueryOf(Plan plan, Source source) && {
  RequireSupportedColumns(plan.root, tables_);
  return {std::move(plan),     std::move(source), std::move(tables_), std::move(paths_), {},
          std::move(premises_)};
}

TableSchemaPtr StatementCatalog::Keep(OpenedTable opened) {
  const std::string name = opened.table.schema()->name;
  if (opened.source) paths_[name] = *opened.source;
  return tables_.by_name.try_emplace(name, std::move(opened.table)).first->second.schema();
}

}  // namespace qe
