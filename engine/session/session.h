// The public API: tables and series, and the statements that run on them.
//
//   Session session;
//   absl::StatusOr<Result> result = session.Execute("SELECT COUNT(*) FROM 'sales.csv'");
//
// One thread at a time may use a session, but any may cancel. status.h says what a failure looks
// like. The queries that a session binds must not outlive it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

#include "engine/base/note.h"
#include "engine/base/watch.h"
#include "engine/io/file_table.h"
#include "engine/io/result.h"
#include "engine/promql/options.h"
#include "engine/session/planning.h"
#include "engine/session/query.h"
#include "engine/types/value_text.h"
#include "engine/vectorized/settings.h"

struct ArrowArrayStream;

namespace qe {

class PreparedStatement;
struct PhysicalOperator;

// A statement's parameter values, by number or name, without the $.
using Parameters = std::map<std::string, TypedValue>;

struct SessionOptions {
  size_t threads = 0;  // 0 is one for each core.
  bool allow_repeated_output_names = false;
  // Whether a statement or a plan may name a path. Those given to AddFile are read in any case.
  bool reads_files = true;
  bool writes_files = false;   // By COPY, which needs `reads_files` too.
  std::optional<int64_t> now;  // The TIMESTAMP that now() gives. By default, the statement's start.
  int64_t random_seed = 0;
  std::string time_zone = "UTC";  // Such as Europe/Berlin or +05:30. SET TIME ZONE overrides it.
  Parameters parameters;
  Language language = Language::kSql;  // The language of statements. Plan text names its own.
  promql::Options promql;
  Budget budget;  // Applies to each statement separately.
  // Hears what the readers remark on, each time that a file is read, on the statement's thread.
  NoteHandler on_note = [](const Note&) {};
  // Makes a table of the files that a statement names. A tool may have its own way to.
  FileOpener open_files = OpenFileTable;
};

// Unlike kAuto, kVectorized refuses a correlated subquery that no rule made a join of.
enum class Engine : uint8_t { kAuto, kVectorized, kInterpreted };

struct RunOptions {
  Engine engine = Engine::kAuto;
  PlanChoice plan;
  OptimizerOptions optimizer;
  VectorSettings vectors;
};

// Running out of memory never throws. If it happens in the constructor or in a method that returns
// nothing, the session is not as it was asked to be, and each later call fails with that error.
class Session {
 public:
  explicit Session(const SessionOptions& options = {});
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Adds a file or glob as a table, read on first use. If a table of that name was created before,
  // it supplies the column types.
  void AddFile(const std::string& name, std::string path, FileOptions options = {});
  // Sets defaults for the options that are not given with a file: for one table or, if `table` is
  // empty, for all.
  void SetFileDefaults(std::string_view table, FileOptions options);
  // Runs the directory's schema.sql, if any, and adds each file of a known format as a table.
  absl::Status AddDirectory(const std::string& path);
  // A file of series, read on first use. SQL sees them all as the table `samples`.
  void AddSeries(std::string path, SeriesOptions options = {});
  // Opens the session's series. Sessions on other threads can share them, through SetSeries.
  absl::StatusOr<std::shared_ptr<const SeriesStorage>> Series();
  // Replaces all of the session's series.
  void SetSeries(std::shared_ptr<const SeriesStorage> series);
  // Replaces the options' times for the PromQL queries and plans that follow.
  void SetPromqlTimes(std::optional<promql::RequestTimes> times);

  // Copies the stream's rows, and releases it. The table replaces any other of that name.
  absl::Status AddTable(const std::string& name, ArrowArrayStream* stream);
  // The same, except that numbers and text are scanned where they lie. The session holds the
  // stream's batches for as long as it needs them, and their buffers must not change until then.
  absl::Status BorrowTable(const std::string& name, ArrowArrayStream* stream);
  // See FunctionFrom. A name may have several overloads, but may not be a built-in's.
  absl::Status AddFunction(Function function);
  absl::Status AddRule(HostedRule rule);

  absl::StatusOr<PreparedStatement> Prepare(std::string_view statement);
  // A query is bound and returned, for Run or for the functions in planning.h. Any other
  // statement, such as INSERT, DROP or COPY, takes effect now and gives no query.
  absl::StatusOr<std::optional<Query>> BindOrApply(const Source& statement,
                                                   const Parameters& parameters = {});
  // How many rows the last statement inserted, updated, deleted or copied.
  uint64_t changed_rows() const;
  // Which of those four words fits that statement. Empty if none does.
  std::string_view change() const;
  // The session's tables, series and PromQL times, where it has any, replace the plan's.
  absl::StatusOr<Query> ReadPlan(const Source& plan_text);
  // The result must fit in memory.
  absl::StatusOr<Result> Run(const Query& query, const RunOptions& options = {});
  // The same, except that rows go to the temporary folder if they do not fit.
  absl::StatusOr<SpooledResult> Spool(const Query& query, const RunOptions& options = {});
  // Hands the rows to `take` in order, a piece at a time, while the query runs. It is called on
  // this thread, at least once if the query succeeds, and must not use the session except to
  // Cancel. A query can fail after some of its rows.
  absl::Status Stream(const Query& query, absl::FunctionRef<void(Result piece)> take,
                      const RunOptions& options = {});
  // WriteResult, on the session's threads.
  absl::Status Write(const Result& result, ResultFormat format,
                     absl::FunctionRef<void(std::string_view)> write);
  absl::Status Write(const SpooledResult& result, ResultFormat format,
                     absl::FunctionRef<void(std::string_view)> write);

  // Runs a script up to its first failure, and returns the result of its last query.
  absl::StatusOr<Result> Execute(std::string_view script, const RunOptions& options = {});

  // Ends the running statement, if there is one, with kCancelled. Safe in a signal handler.
  void Cancel();
  // While the result lives, all calls count as one statement, with one timeout.
  [[nodiscard]] WatchedWork Watch();

  const SessionOptions& options() const;
  std::vector<std::string> TableNames() const;
  // The tables whose rows are only in memory: no COPY has written all of them since they last
  // changed.
  std::vector<std::string> UnsavedTableNames() const;
  // Returns `options` with this session's added rules, for the functions in planning.h and
  // reports.h.
  OptimizerOptions WithAddedRules(OptimizerOptions options) const;

 private:
  struct State;

  // Runs a query that the vectorized engine does not, and returns its result. For any other, it
  // passes the physical plan to `run`, and returns a result that has only its columns.
  absl::StatusOr<Result> RunOr(
      const Query& query, const RunOptions& options,
      absl::FunctionRef<void(const PhysicalOperator& plan, Result& result)> run);
  absl::Status AddArrow(ArrowArrayStream* stream, absl::FunctionRef<Table()> read);
  absl::Status WriteCancellably(
      absl::FunctionRef<void(std::string_view)> write,
      absl::FunctionRef<void(absl::FunctionRef<void(std::string_view)>)> produce);

  std::unique_ptr<State> state_;  // Null if the constructor failed.
  absl::Status failure_;
};

}  // namespace qe
