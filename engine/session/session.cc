#include "engine/session/session.h"

#include <chrono>
#include <filesystem>
#include <set>

#include "engine/base/accountant.h"
#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/interpreter/interpreter.h"
#include "engine/interpreter/promql/interpreter.h"
#include "engine/io/arrow/borrowed_table.h"
#include "engine/io/arrow/import.h"
#include "engine/io/files/file.h"
#include "engine/io/files/glob.h"
#include "engine/io/series/samples_table.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/properties/properties.h"
#include "engine/session/copy.h"
#include "engine/session/copy_options.h"
#include "engine/session/extensions.h"
#include "engine/session/prepared_statement.h"
#include "engine/session/promql_statements.h"
#include "engine/session/promql_table.h"
#include "engine/session/row_constraints.h"
#include "engine/session/script.h"
#include "engine/session/statement_catalog.h"
#include "engine/session/statements.h"
#include "engine/session/status.h"
#include "engine/sql/binding/binder.h"
#include "engine/sql/parsing/formatter.h"
#include "engine/sql/parsing/parser.h"
#include "engine/types/time_zone.h"
#include "engine/vectorized/executor.h"
#include "engine/vectorized/promql/executor.h"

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

// Each thread has buffers and a heap of its own, much of which the accountant cannot see.
size_t ThreadsFor(const SessionOptions& options) {
  constexpr size_t kBytesPerThread = size_t{24} << 20;
  constexpr size_t kAlwaysAllowed = 4;
  const size_t affordable = options.budget.memory.value_or(SIZE_MAX) / kBytesPerThread;
  return std::min(options.threads > 0 ? options.threads : UsableCores(),
                  std::max(affordable, kAlwaysAllowed));
}

int64_t Now() {
  return std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now())
      .time_since_epoch()
      .count();
}

std::string StartingZoneOf(const SessionOptions& options) {
  const TimeZone* zone = FindTimeZone(options.time_zone);
  if (zone == nullptr)
    Fail(ErrorCategory::kBind, std::nullopt, "unknown time zone {}",
         QuoteBriefly(options.time_zone));
  return zone->name();
}

ColumnarBatch LinesOf(std::string_view text) {
  ColumnarBatch batch(std::array{Representation::kString});
  for (const std::string_view line : SplitLines(text))
    batch.PushRow(std::array{Value::String(std::string(line))});
  return batch;
}

// A plan must not pass for runnable just because it happens to reach none of its tables.
void RequireRows(const Tables& tables) {
  for (const auto& [name, table] : tables.by_name) table.source();
}

std::string_view ChangeOf(const sql::Statement& statement) {
  const auto* create = std::get_if<sql::CreateTable>(&statement);
  if (std::holds_alternative<sql::Insert>(statement) ||
      (create != nullptr && create->query != nullptr))
    return "inserted";
  if (std::holds_alternative<sql::Update>(statement)) return "updated";
  if (std::holds_alternative<sql::Delete>(statement)) return "deleted";
  return std::holds_alternative<sql::Copy>(statement) ? "copied" : "";
}

// The table, if the query is all of one table, in any order.
std::optional<sql::Name> WholeTableOf(sql::Select query) {
  if (query.from.empty()) return std::nullopt;
  query.order_by.clear();
  const sql::Name& name = query.from[0].first.name;
  if (sql::FormatQuery(query) != "SELECT * FROM " + sql::FormatName(name)) return std::nullopt;
  return name;
}

Result ResultOf(const Operator& root, ColumnarBatch data) {
  return {ResultColumnsOf(root), std::move(data)};
}

}  // namespace

struct Session::State {
  explicit State(const SessionOptions& options)
      : options(options),
        time_zone(StartingZoneOf(options)),
        accountant(std::make_shared<Accountant>(options.budget)),
        pool(ThreadsFor(options)),
        database(pool, options.reads_files, options.on_note, options.open_files),
        series(pool, options.reads_files, options.on_note) {
    database.ask_promql = [this](const PromqlCall& call, const std::string& name) {
      return PromqlTable(call, name, series.Open().set, this->options.promql, pool,
                         this->options.on_note);
    };
  }

  struct Prepared {
    sql::Prepare syntax;
    Source source;
  };

  sql::BindOptions ForStatement() const {
    return {options.allow_repeated_output_names,
            parameters,
            options.now.value_or(Now()),
            options.random_seed,
            extensions.functions(),
            time_zone};
  }

  void DeriveSamples() {
    database.Derive("samples", [this] { return SamplesTable(series.Open().set->CopyAll()); });
  }

  void SetParameters(Parameters given) {
    given.insert(options.parameters.begin(), options.parameters.end());
    for (const auto& [name, typed] : given) {
      if (typed.type == kVarchar && !typed.value.is_null() && FindInvalidUtf8(typed.value.string()))
        Fail(ErrorCategory::kBind, std::nullopt, "parameter ${} is not valid UTF-8", name);
    }
    parameters = std::move(given);
  }

  Query Bind(const sql::Select& select, const Source& source,
             const sql::BindOptions& bind_options) {
    StatementCatalog catalog(database);
    Plan plan;
    const sql::BindOptions running =
        catalog.Running(bind_options, std::bind_front(&State::StreamRows, this));
    catalog.Bind([&] { return (plan = sql::BindSelect(select, catalog, running)).root; });
    return std::move(catalog).QueryOf(std::move(plan), source);
  }

  const Prepared& Find(const sql::Name& name) const {
    const auto found = prepared.find(Lowercase(name.text));
    if (found == prepared.end())
      Fail(ErrorCategory::kBind, name.span, "unknown prepared query '{}'", name.text);
    return found->second;
  }

  // Planned anew each time, since a plan's proofs rest on its values and its tables' statistics.
  Query Execute(const sql::Execute& execute) {
    const auto& [syntax, source] = Find(execute.name);
    sql::BindOptions bind_options = ForStatement();
    StatementCatalog catalog(database);
    bind_options.parameters = sql::BindArguments(execute, syntax, catalog, bind_options);
    try {
      return Bind(*syntax.query, source, bind_options);
    } catch (const Error& error) {
      throw error.In(source);
    }
  }

  // The rows that a statement stores.
  void StreamRows(const Query& query, absl::FunctionRef<void(const Pages&)> take) {
    RequireRows(query.tables);
    const OperatorPtr& plan = query.plan.root;
    if (plan->As<Values>() != nullptr && !plan->properties().subtree_has_subquery) {
      Pages rows;
      rows.Add(Page::Of(Interpret(*plan, query.tables)));
      return take(rows);
    }
    const OperatorPtr best = Optimizer(plan, extensions.WithRules({})).best();
    StreamVectorized(Lower(best, Residuals::kRunPerKey), query.tables, pool, {}, take);
  }

  void Copy(const sql::Copy& copy, const Source& source) try {
    if (!options.reads_files || !options.writes_files)
      Fail(ErrorCategory::kInput, copy.path.span, "this session may not write '{}'",
           copy.path.text);
    const Query query = Bind(*copy.query, source, ForStatement());
    const WriteOptions how = BindCopyOptions(copy, ResultColumnsOf(*query.plan.root));
    RequireRows(query.tables);
    const OperatorPtr best = Optimizer(query.plan.root, extensions.WithRules({})).best();
    changed_rows = CopyTo(copy.path.text, how, best, query.tables, pool);
    database.ForgetFiles();
    if (const std::optional<sql::Name> table = WholeTableOf(*copy.query))
      database.NoteSaved(table->text);
  } catch (const Error& error) {
    throw error.OrAt(copy.path.span);
  }

  template <typename Statement>
  void Change(const Statement& statement) {
    const sql::BindOptions bind_options = ForStatement();
    changed_rows =
        Changer(database, pool, bind_options, std::bind_front(&State::StreamRows, this))(statement);
  }

  SessionOptions options;
  std::string time_zone;
  Extensions extensions;
  Parameters parameters;  // Of the statement.
  std::atomic<bool> cancelled = false;
  std::shared_ptr<Accountant> accountant;
  ThreadPool pool;
  Database database;
  SeriesStore series;
  std::map<std::string, Prepared> prepared;  // By lowercase name.
  uint64_t changed_rows = 0;
  std::string_view change;
};

Session::Session(const SessionOptions& options) {
  failure_ = Guarded(nullptr, [&] { state_ = std::make_unique<State>(options); });
}

Session::~Session() = default;

void Session::AddFile(const std::string& name, std::string path, FileOptions options) try {
  if (!failure_.ok()) return;
  state_->database.Attach(name, {std::move(path), std::move(options)});
} catch (...) {
  failure_ = StatusOfException(nullptr);
}

void Session::SetFileDefaults(std::string_view table, FileOptions options) try {
  if (!failure_.ok()) return;
  state_->database.SetFileDefaults(table, std::move(options));
} catch (...) {
  failure_ = StatusOfException(nullptr);
}

void Session::AddSeries(std::string path, SeriesOptions options) try {
  if (!failure_.ok()) return;
  state_->series.AddFile({std::move(path), options});
  state_->DeriveSamples();
} catch (...) {
  failure_ = StatusOfException(nullptr);
}

absl::StatusOr<SeriesStoragePtr> Session::Series() {
  if (!failure_.ok()) return failure_;
  const WatchedWork watched = Watch();
  return Guarded(nullptr, [&] { return state_->series.Open().set; });
}

void Session::SetPromqlTimes(std::optional<promql::RequestTimes> times) {
  if (failure_.ok()) state_->options.promql.times = times;
}

void Session::SetSeries(SeriesStoragePtr series) try {
  if (!failure_.ok()) return;
  state_->series.Replace(std::move(series));
  state_->DeriveSamples();
} catch (...) {
  failure_ = StatusOfException(nullptr);
}

absl::Status Session::AddDirectory(const std::string& path) try {
  if (!failure_.ok()) return failure_;
  std::vector<Source> schema;
  std::map<std::string, fs::path> tables;
  absl::Status listed = Guarded(nullptr, [&] {
    const std::set<fs::path> files = FilesIn(path);
    for (const fs::path& file : files) {
      if (file.filename() == "schema.sql") schema = SplitScript(file, InputFile(file).ReadAll());
      if (!FormatOfPath(file.string())) continue;
      const auto [first, is_new] = tables.try_emplace(Lowercase(TableNameOfFile(file)), file);
      if (!is_new) {
        Fail(ErrorCategory::kInput, std::nullopt, "'{}' and '{}' would be the same table",
             first->second.string(), file.string());
      }
    }
    // A folder gives way to a file of its name.
    for (const fs::path& folder : files) {
      if (IsDataFolder(folder)) tables.try_emplace(Lowercase(TableNameOfFile(folder)), folder);
    }
  });
  if (!listed.ok()) return listed;
  for (const Source& statement : schema) {
    absl::Status created = Guarded(&statement, [&] {
      const sql::Statement parsed = sql::Parse(statement.text());
      const auto* create = std::get_if<sql::CreateTable>(&parsed);
      if (create == nullptr)
        Fail(ErrorCategory::kInput, std::nullopt, "schema.sql may only create tables");
      state_->Change(*create);
    });
    if (!created.ok()) return created;
  }
  for (const auto& [key, file] : tables) AddFile(TableNameOfFile(file), file);
  return absl::OkStatus();
} catch (...) {
  return StatusOfException(nullptr);
}

absl::Status Session::AddArrow(ArrowArrayStream* stream, absl::FunctionRef<Table()> read) {
  if (!failure_.ok()) {
    if (stream != nullptr && stream->release != nullptr) stream->release(stream);
    return failure_;
  }
  const WatchedWork watched = Watch();
  return Guarded(nullptr, [&] { state_->database.Create(read()); });
}

absl::Status Session::AddTable(const std::string& name, ArrowArrayStream* stream) {
  return AddArrow(stream, [&] { return ImportArrowStream(name, stream); });
}

absl::Status Session::BorrowTable(const std::string& name, ArrowArrayStream* stream) {
  return AddArrow(stream, [&] { return BorrowArrowStream(name, stream, state_->pool); });
}

absl::Status Session::AddFunction(Function function) {
  if (!failure_.ok()) return failure_;
  return Guarded(nullptr, [&] { state_->extensions.Add(std::move(function)); });
}

absl::Status Session::AddRule(HostedRule rule) {
  if (!failure_.ok()) return failure_;
  return Guarded(nullptr, [&] { state_->extensions.Add(std::move(rule)); });
}

absl::StatusOr<PreparedStatement> Session::Prepare(std::string_view statement) {
  if (!failure_.ok()) return failure_;
  return PreparedStatement::Of(*this, statement);
}

absl::StatusOr<std::optional<Query>> Session::BindOrApply(const Source& statement,
                                                          const Parameters& parameters) {
  if (!failure_.ok()) return failure_;
  const WatchedWork watched = Watch();
  State& state = *state_;
  state.changed_rows = 0;
  state.change = "";
  if (state.options.language == Language::kPromql)
    return Guarded(&statement,
                   [&] { return PreparePromql(statement, state.series, state.options.promql); });
  return Guarded(&statement, [&] {
    state.SetParameters(parameters);
    const sql::Statement parsed = sql::Parse(statement.text());
    std::optional<Query> query;
    std::visit(Overloaded{
                   [&](const sql::Select& select) {
                     query = state.Bind(select, statement, state.ForStatement());
                   },
                   [&](const sql::Execute& execute) { query = state.Execute(execute); },
                   [&](const sql::Prepare& prepare) {
                     state.prepared.insert_or_assign(Lowercase(prepare.name.text),
                                                     State::Prepared{prepare, statement});
                   },
                   [&](const sql::Deallocate& drop) {
                     state.prepared.erase(Lowercase(state.Find(drop.name).syntax.name.text));
                   },
                   [&](const sql::Copy& copy) { state.Copy(copy, statement); },
                   [&](const sql::SetTimeZone& set) {
                     state.time_zone = set.zone
                                           ? TimeZoneNamed(set.zone->text, set.zone->span).name()
                                           : StartingZoneOf(state.options);
                   },
                   [&](const auto& change) { state.Change(change); },
               },
               parsed);
    state.change = ChangeOf(parsed);
    return query;
  });
}

uint64_t Session::changed_rows() const { return state_ ? state_->changed_rows : 0; }

std::string_view Session::change() const { return state_ ? state_->change : ""; }

absl::StatusOr<Query> Session::ReadPlan(const Source& plan_text) {
  if (!failure_.ok()) return failure_;
  const WatchedWork watched = Watch();
  return Guarded(&plan_text, [&] {
    StatementCatalog catalog(state_->database);
    const OpenedSeries* series = nullptr;
    bool had_series = false;
    Plan plan = qe::ReadPlan(
        plan_text.text(), [&](const TableInHeader& table) { return catalog.OpenFromHeader(table); },
        [&](const SeriesInHeader& header) {
          had_series = !header.paths.empty() || !header.series.empty();
          series = &state_->series.OpenFromHeader(header);
          return series->set->schema();
        },
        state_->extensions.functions());
    if (series == nullptr) {
      Query query = std::move(catalog).QueryOf(std::move(plan), plan_text);
      if (const auto broken = FindBrokenRow(query.tables, state_->pool)) FailAtBrokenRow(*broken);
      return query;
    }
    std::optional<promql::RequestTimes> times = state_->options.promql.times;
    if (const int64_t newest = series->set->schema()->newest;
        !times && !had_series && IsFixedAtZero(plan))
      times = {newest, newest, 0};
    return QueryOver(*series, AtTimes(std::move(plan), times), plan_text);
  });
}

absl::StatusOr<Result> Session::RunOr(
    const Query& query, const RunOptions& options,
    absl::FunctionRef<void(const PhysicalOperator&, Result&)> run) try {
  if (!failure_.ok()) return failure_;
  const WatchedWork watched = Watch();
  if (absl::Status read = Guarded(&query.source, [&] { RequireRows(query.tables); }); !read.ok())
    return read;
  const OptimizerOptions optimizer = WithAddedRules(options.optimizer);
  if (query.plan.root->As<Explain>() != nullptr) {
    const absl::StatusOr<std::string> report = ExplainText(query, optimizer);
    if (!report.ok()) return report.status();
    return ResultOf(*query.plan.root, LinesOf(*report));
  }
  const absl::StatusOr<Query> planned = PlanToRun(query, options.plan, optimizer);
  if (!planned.ok()) return planned.status();
  const OperatorPtr& root = planned->plan.root;
  const Residuals residuals =
      options.engine == Engine::kVectorized ? Residuals::kRefuse : Residuals::kRunPerKey;
  return Guarded(&query.source, [&] {
    if (LanguageOf(*root) == Language::kPromql) {
      return Result{
          .promql = options.engine == Engine::kInterpreted
                        ? InterpretPromql(*root, query.tables)
                        : ExecutePromql(Lower(root), query.tables, state_->pool, options.vectors)};
    }
    if (options.engine == Engine::kInterpreted)
      return ResultOf(*root, Interpret(*root, query.tables));
    Result result = ResultOf(*root, {});
    run(Lower(root, residuals), result);
    return result;
  });
} catch (...) {
  return StatusOfException(nullptr);
}

absl::StatusOr<Result> Session::Run(const Query& query, const RunOptions& options) {
  return RunOr(query, options, [&](const PhysicalOperator& plan, Result& result) {
    result.data = ExecuteVectorized(plan, query.tables, state_->pool, options.vectors);
  });
}

absl::StatusOr<SpooledResult> Session::Spool(const Query& query, const RunOptions& options) {
  Pages pages;
  absl::StatusOr<Result> result =
      RunOr(query, options, [&](const PhysicalOperator& plan, Result& /*result*/) {
        pages = SpoolVectorized(plan, query.tables, state_->pool, options.vectors);
      });
  if (!result.ok()) return result.status();
  return Guarded(&query.source, [&] {
    // EXPLAIN and the interpreter give all their rows at once.
    if (result->rows() > 0) {
      std::vector<Representation> arrays(result->data.columns.size());
      std::ranges::transform(result->data.columns, arrays.begin(), &FlatColumn::representation);
      pages = Pages(std::move(arrays));
      pages.Add(Page::Of(std::move(result->data)));
    }
    return SpooledResult{std::move(result->columns), std::move(pages), std::move(result->promql)};
  });
}

absl::Status Session::Stream(const Query& query, absl::FunctionRef<void(Result)> take,
                             const RunOptions& options) {
  bool has_streamed = false;
  absl::StatusOr<Result> whole =
      RunOr(query, options, [&](const PhysicalOperator& plan, Result& result) {
        StreamVectorized(plan, query.tables, state_->pool, options.vectors,
                         [&](const Pages& pages) {
                           has_streamed = true;
                           for (const PagePtr& page : pages.list())
                             take({result.columns, page->Take()});
                         });
        for (const ColumnDefinition& column : result.columns)
          result.data.columns.emplace_back(RepresentationOf(column.type));
      });
  if (!whole.ok() || has_streamed) return whole.status();
  return Guarded(&query.source, [&] { take(*std::move(whole)); });
}

absl::Status Session::WriteCancellably(WriteText write,
                                       absl::FunctionRef<void(WriteText)> produce) try {
  if (!failure_.ok()) return failure_;
  const WatchedWork watched = Watch();
  // The result is complete, and a slow reader is no reason to cut it short: only Cancel is.
  const Budget unlimited{.memory = std::nullopt};
  qe::Watch cancellable(unlimited, state_->cancelled, /*accountant=*/nullptr);
  const qe::Watch::Scope scope(&cancellable);
  const auto watched_write = [&](std::string_view text) {
    Checkpoint();
    write(text);
  };
  return Guarded(nullptr, [&] { produce(watched_write); });
} catch (...) {
  return StatusOfException(nullptr);
}

absl::Status Session::Write(const Result& result, ResultFormat format, WriteText write) {
  return WriteCancellably(write,
                          [&](WriteText to) { WriteResult(result, format, to, &state_->pool); });
}

absl::Status Session::Write(const SpooledResult& result, ResultFormat format, WriteText write) {
  return WriteCancellably(write,
                          [&](WriteText to) { WriteResult(result, format, to, &state_->pool); });
}

absl::StatusOr<Result> Session::Execute(std::string_view script, const RunOptions& options) try {
  if (!failure_.ok()) return failure_;
  absl::StatusOr<Result> result = Result();
  for (const Source& statement :
       SplitScript("<script>", script, ScriptKindOf(state_->options.language))) {
    const WatchedWork watched = Watch();
    const absl::StatusOr<std::optional<Query>> query = BindOrApply(statement);
    if (!query.ok()) return query.status();
    if (*query) result = Run(**query, options);
    if (!result.ok()) break;
    // One that came after the statement's last checkpoint must still end the script.
    if (state_->cancelled) return StatusOf(Stopped{"cancelled", true}, &statement);
  }
  return result;
} catch (...) {
  return StatusOfException(nullptr);
}

void Session::Cancel() {
  if (state_) state_->cancelled = true;
}

WatchedWork Session::Watch() {
  thread_local std::atomic<bool> never_cancelled;
  if (!state_) return {options().budget, never_cancelled, nullptr};
  return {state_->options.budget, state_->cancelled, state_->accountant.get()};
}

const SessionOptions& Session::options() const {
  static const SessionOptions defaults;
  return state_ ? state_->options : defaults;
}

std::vector<std::string> Session::TableNames() const {
  return state_ ? state_->database.Names() : std::vector<std::string>();
}

std::vector<std::string> Session::UnsavedTableNames() const {
  return state_ ? state_->database.UnsavedNames() : std::vector<std::string>();
}

OptimizerOptions Session::WithAddedRules(OptimizerOptions options) const {
  return state_ ? state_->extensions.WithRules(std::move(options)) : options;
}

}  // namespace qe
