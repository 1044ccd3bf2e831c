#include "engine/session/session.h"

#include <filesystem>
#include <set>

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/interpreter/interpreter.h"
#include "engine/io/file.h"
#include "engine/session/script.h"
#include "engine/session/statement_catalog.h"
#include "engine/session/status.h"
#include "engine/sql/binder.h"
#include "engine/sql/parser.h"
#include "engine/vectorized/executor.h"

namespace qe {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> FilesIn(const std::string& directory) {
  std::error_code error;
  std::set<fs::path> files;
  for (fs::directory_iterator entry(directory, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) files.insert(entry->path());
  }
  if (error)
    Fail(ErrorCategory::kInput, std::nullopt, "cannot list '{}': {}", directory, error.message());
  return files;
}

void CreateTable(const sql::CreateTable& create, Database& database) {
  try {
    database.Create(sql::BindCreateTable(create));
  } catch (const Error& error) {
    throw error.OrAt(create.name.span);
  }
}

void InsertRows(const sql::Insert& insert, Database& database) {
  StatementCatalog catalog(database);
  const sql::BoundInsert bound = sql::BindInsert(insert, catalog);
  ColumnarBatch rows = Interpret(*bound.rows, catalog.tables());
  if (const auto violation = database.Insert(bound.table->name, std::move(rows))) {
    throw Error(ErrorCategory::kRuntime, violation->message, insert.rows[violation->row].span);
  }
}

ColumnarBatch LinesOf(std::string_view text) {
  ColumnarBatch batch(std::array{Representation::kString});
  for (const std::string_view line : SplitLines(text))
    batch.PushRow(std::array{Value::String(std::string(line))});
  return batch;
}

Result ResultOf(const Operator& root, ColumnarBatch data) {
  Result result{.data = std::move(data)};
  for (const Column& column : root.columns())
    result.columns.push_back({column.QualifiedName(), column.type()});
  return result;
}

}  // namespace

struct Session::State {
  explicit State(SessionOptions options)
      : options(options), pool(options.threads), database(pool, options.reads_files) {}

  SessionOptions options;
  ThreadPool pool;
  Database database;
};

Session::Session(SessionOptions options) : state_(std::make_unique<State>(options)) {}

Session::~Session() = default;

void Session::AddFile(const std::string& name, std::string path) {
  state_->database.Attach(name, std::move(path));
}

absl::Status Session::AddDirectory(const std::string& path) {
  std::vector<Source> schema;
  std::map<std::string, fs::path> tables;
  absl::Status listed = Guarded(nullptr, [&] {
    for (const fs::path& file : FilesIn(path)) {
      if (file.filename() == "schema.sql") schema = SplitScript(file, InputFile(file).ReadAll());
      const std::string extension = Lowercase(file.extension().string());
      if (extension != ".csv" && extension != ".tsv") continue;
      const auto [first, is_new] = tables.try_emplace(Lowercase(file.stem().string()), file);
      if (!is_new) {
        Fail(ErrorCategory::kInput, std::nullopt, "'{}' and '{}' would be the same table",
             first->second.string(), file.string());
      }
    }
  });
  if (!listed.ok()) return listed;
  for (const Source& statement : schema) {
    absl::Status created = Guarded(&statement, [&] {
      const sql::Statement parsed = sql::Parse(statement.text());
      const auto* create = std::get_if<sql::CreateTable>(&parsed);
      if (create == nullptr)
        Fail(ErrorCategory::kInput, std::nullopt, "schema.sql may only create tables");
      CreateTable(*create, state_->database);
    });
    if (!created.ok()) return created;
  }
  for (const auto& [key, file] : tables) AddFile(file.stem(), file);
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Query>> Session::Prepare(const Source& statement) {
  Database& database = state_->database;
  return Guarded(&statement, [&] {
    std::optional<Query> query;
    const auto bind = [&](const sql::Select& select) {
      StatementCatalog catalog(database);
      Plan plan = sql::BindSelect(select, catalog, {state_->options.allow_repeated_output_names});
      query = std::move(catalog).QueryOf(std::move(plan), statement);
    };
    std::visit(
        Overloaded{bind, [&](const sql::CreateTable& create) { CreateTable(create, database); },
                   [&](const sql::Insert& insert) { InsertRows(insert, database); }},
        sql::Parse(statement.text()));
    return query;
  });
}

absl::StatusOr<Query> Session::ReadPlan(const Source& plan_text) {
  return Guarded(&plan_text, [&] {
    StatementCatalog catalog(state_->database);
    Plan plan = qe::ReadPlan(plan_text.text(), [&](const TableInHeader& table) {
      return catalog.OpenFromHeader(table);
    });
    return std::move(catalog).QueryOf(std::move(plan), plan_text);
  });
}

absl::StatusOr<Result> Session::Run(const Query& query, const RunOptions& options) {
  if (query.plan.root->As<Explain>() != nullptr) {
    const absl::StatusOr<std::string> report = ExplainText(query, options.optimizer);
    if (!report.ok()) return report.status();
    return ResultOf(*query.plan.root, LinesOf(*report));
  }
  const absl::StatusOr<Query> planned = PlanToRun(query, options.plan, options.optimizer);
  if (!planned.ok()) return planned.status();
  const OperatorPtr& root = planned->plan.root;
  const Residuals residuals =
      options.engine == Engine::kVectorized ? Residuals::kRefuse : Residuals::kRunPerKey;
  return Guarded(&query.source, [&] {
    return ResultOf(*root, options.engine == Engine::kInterpreted
                               ? Interpret(*root, query.tables)
                               : ExecuteVectorized(Lower(root, residuals), query.tables,
                                                   state_->pool, options.vectors));
  });
}

absl::StatusOr<Result> Session::Execute(std::string_view script, const RunOptions& options) {
  absl::StatusOr<Result> result = Result();
  for (const Source& statement : SplitScript("<script>", script)) {
    const absl::StatusOr<std::optional<Query>> query = Prepare(statement);
    if (!query.ok()) return query.status();
    if (*query) result = Run(**query, options);
    if (!result.ok()) break;
  }
  return result;
}

}  // namespace qe
