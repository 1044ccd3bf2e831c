#include "engine/session/statement_catalog.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/catalog/observed_facts.h"
#include "engine/storage/fact_check.h"
#include "engine/vectorized/measured_table.h"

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
  const bool fits_guesses = TryToBind(Typing::kGuessed, bind);
  if (fits_guesses && !read_) return;
  if (!needs_every_type_) {
    if (fits_guesses && TryToBind(Typing::kRead, bind) && HasTypesOfAllRead()) return;
    // A guess may be wrong, and an expression whose value nothing needs must still bind.
    if (TryToBind(Typing::kClear, bind) && HasTypesOfAllRead()) return;
  }
  Begin(Typing::kAll);
  bind();
}

sql::BindOptions StatementCatalog::Running(sql::BindOptions options, RunPlan run) {
  options.run_plan = [this, run = std::move(run)](const OperatorPtr& plan) {
    if (typing_ != Typing::kAll && !guessed_.empty()) {
      // TryToBind catches this, and Bind starts over with the true types.
      NeedEveryType();
      Fail(ErrorCategory::kBind, std::nullopt, "no plan can run on guessed types");
    }
    RequireSupportedColumns(plan, tables_);
    std::vector<std::vector<Value>> rows;
    run({{plan}, Source("", ""), tables_}, [&](const Pages& pages) {
      const ColumnarBatch batch = pages.Slice(0, pages.rows());
      for (size_t row = 0; row < batch.rows; ++row) {
        std::vector<Value>& values = rows.emplace_back();
        for (const auto& column : batch.columns) values.push_back(column.At(row));
      }
    });
    return rows;
  };
  return options;
}

bool StatementCatalog::TryToBind(Typing typing, absl::FunctionRef<OperatorPtr()> bind) try {
  Begin(typing);
  const OperatorPtr root = bind();
  read_.reset();
  if (root != nullptr && !guessed_.empty()) read_ = ColumnsRead(root);
  return true;
} catch (const Error& error) {
  if (guessed_.empty() || error.category() == ErrorCategory::kInput) throw;
  return false;
}

bool StatementCatalog::HasTypesOfAllRead() const {
  return !needs_every_type_ && std::ranges::all_of(wanted_, [&](const auto& table) {
    const auto& [name, wanted] = table;
    return !wanted || !read_ || !read_->contains(name) ||
           std::ranges::includes(*wanted, read_->at(name));
  });
}

void StatementCatalog::Begin(Typing typing) {
  typing_ = typing;
  wanted_.clear();
  tables_ = {};
  paths_.clear();
  files_.clear();
}

WantedColumns StatementCatalog::WantedOf(const std::string& name,
                                         absl::FunctionRef<WantedColumns()> find_clear) {
  if (typing_ == Typing::kClear) return wanted_[name] = find_clear();
  if (typing_ != Typing::kRead || !guessed_.contains(name)) return std::nullopt;
  return wanted_[name] = read_.value()[name];
}

TableSchemaPtr StatementCatalog::KeepGuess(const std::string& name,
                                           std::vector<ColumnDefinition> columns) {
  const auto schema = std::make_shared<const TableSchema>(TableSchema{name, std::move(columns)});
  return guessed_.try_emplace(name, schema).first->second;
}

TableSchemaPtr StatementCatalog::OpenTable(const std::string& name) {
  if (auto guess = typing_ == Typing::kGuessed ? database_.Guess(name) : std::nullopt)
    return KeepGuess(name, *std::move(guess));
  return Keep(database_.Open(name, WantedOf(name, [&] { return database_.ClearColumns(name); })));
}

std::string StatementCatalog::UnusedName(const std::string& stem) const {
  const auto is_answer = [&](const std::string& name) {
    return std::ranges::any_of(
        answers_, [&](const auto& answer) { return answer.second.schema()->name == name; });
  };
  std::string name = stem;
  for (int number = 2;
       name.empty() || is_answer(name) || database_.Has(name) || tables_.by_name.contains(name) ||
       (typing_ == Typing::kGuessed && guessed_.contains(name));
       ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

TableSchemaPtr StatementCatalog::OpenPromql(const PromqlCall& call) {
  auto answer = answers_.find(call);
  if (answer == answers_.end())
    answer = answers_.emplace(call, database_.ask_promql(call, UnusedName("promql"))).first;
  return Keep({answer->second});
}

TableSchemaPtr StatementCatalog::OpenFile(const FileSource& source) {
  if (files_.contains(source.identity())) return files_.at(source.identity());
  const std::string name = UnusedName(TableNameOfFile(source.path));
  if (auto guess = typing_ == Typing::kGuessed ? database_.GuessFile(source, name) : std::nullopt)
    return files_[source.identity()] = KeepGuess(name, *std::move(guess));
  const WantedColumns wanted =
      WantedOf(name, [&] { return database_.ClearColumnsOfFile(source, name); });
  return files_[source.identity()] = Keep(database_.OpenFile(source, {name}, wanted));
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
  const OpenedTable opened = RowsFor(header, source);
  RequireFacts(header, opened.table);
  return Keep(opened);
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

TableSchemaPtr StatementCatalog::Keep(const OpenedTable& opened) {
  const std::string name = opened.table.schema()->name;
  if (opened.source) paths_[name] = *opened.source;
  if (!tables_.by_name.contains(name)) tables_.by_name.emplace(name, Measurable(opened.table));
  return tables_.by_name.at(name).schema();
}

}  // namespace qe
