#include "tools/shared/stage_tool.h"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "engine/base/text.h"
#include "engine/io/files/file.h"
#include "engine/promql/parser.h"
#include "engine/session/status.h"
#include "engine/storage/series_storage.h"
#include "tools/shared/budget_flags.h"
#include "tools/shared/deferred_signals.h"
#include "tools/shared/failed_output.h"
#include "tools/shared/optimizer_flags.h"
#include "tools/shared/value_flags.h"

namespace qe::tools {
namespace {

absl::Status WithLanguageHint(const absl::Status& of_sql, const Source& statement) {
  const bool is_promql = absl::IsInvalidArgument(of_sql) &&
                         statement.text().find_first_of("[{") != std::string_view::npos &&
                         Guarded(nullptr, [&] { promql::Parse(statement.text()); }).ok();
  if (!is_promql) return of_sql;
  absl::Status hinted(of_sql.code(),
                      std::string(of_sql.message()) + "\nif this is PromQL, add --lang promql");
  of_sql.ForEachPayload([&](auto key, const absl::Cord& part) { hinted.SetPayload(key, part); });
  return hinted;
}

}  // namespace

StageTool::StageTool(const std::string& program, const std::string& summary,
                     const std::string& examples)
    : program_(program), command_line_(program, summary, examples) {
  // A write past `ulimit -f` then fails as on a full disk, and dumps no core.
  std::signal(SIGXFSZ, SIG_IGN);
  command_line_.AddOption("FILE", "", "Statements; without it, or with -, standard input",
                          [this](const std::string& path) { file_ = path; });
  command_line_.AddOption(
      "-c", "TEXT", "Statements from the command line",
      [this](const std::string& text) { text_ = text_ ? *text_ + "\n;\n" + text : text; });
  tables_.AddTo(command_line_);
  AddValueFlags(command_line_, session_options_);
  command_line_.AddChoice("--lang", "The query language; default sql", {"sql", "promql"},
                          session_options_.language);
  promql_.AddTo(command_line_, session_options_.promql);
  command_line_.AddChoice("--from", "plan: the input is what qe-bind or qe-plan printed",
                          {"text", "plan"}, kind_);
  command_line_.AddFlag("--keep-going", "Report a failed statement and go on to the next",
                        keep_going_);
  AddBudgetFlags(command_line_, session_options_.budget);
  session_options_.on_note = [this](const Note& note) { Remark(note.Text()); };
  if (IsTerminal(stderr))
    session_options_.budget.on_progress = std::bind_front(&ProgressLine::Show, &progress_);
}

void StageTool::AddOptimizerOptions(OptimizerOptions& options) {
  optimizer_options_ = &options;
  AddOptimizerFlags(command_line_, options);
}

std::optional<int> StageTool::Parse(int argc, char** argv) {
  if (const std::optional<int> status = command_line_.Parse(argc, argv)) return status;
  if (file_ && text_) return command_line_.RefuseUsage("give either FILE or -c, not both");
  if (!text_ && file_.value_or("-") == "-" && tables_.ReadsStandardInput()) {
    return command_line_.RefuseUsage("standard input cannot hold both a table and the statements");
  }
  if (const std::optional<std::string> problem = tables_.Problem())
    return command_line_.RefuseUsage(*problem);
  if (optimizer_options_ != nullptr) {
    const std::optional<int> status =
        CheckOptimizerFlags(command_line_, program_, *optimizer_options_);
    if (status) return status;
  }
  if (const std::optional<std::string> problem = promql_.Finish(session_options_.promql))
    return command_line_.RefuseUsage(*problem);
  if (reads_plans()) return std::nullopt;
  if (language() == Language::kSql && promql_.sets_times())
    return command_line_.RefuseUsage("--time, --start, --end and --step need --lang promql");
  kind_ = ScriptKindOf(language());
  return std::nullopt;
}

int StageTool::ForEachStatement(const std::function<absl::Status(const Source&)>& handle) {
  Session session(session_options_);
  return ForEachStatement(session, std::nullopt, handle);
}

int StageTool::ForEachStatement(Session& session, const std::optional<std::string>& file,
                                const std::function<absl::Status(const Source&)>& handle) {
  const auto handle_one = [&](const Source& statement) {
    const WatchedWork watched = session.Watch();
    // Only a partitioned COPY has files that outlive the process unless it removes them.
    std::optional<DeferredSignals> deferred;
    if (!is_shell() && Lowercase(statement.text()).find("partition_by") != std::string::npos)
      deferred.emplace(session);
    absl::Status status;
    const absl::Status stopped = Guarded(&statement, [&] { status = handle(statement); });
    status.Update(stopped);
    return Finish(kind_ == ScriptKind::kSql ? WithLanguageHint(status, statement) : status);
  };
  if (text_ && !file) {
    for (const Source& statement : SplitScript("<command line>", *text_, kind_)) {
      if (!handle_one(statement)) break;
    }
    return exit_status_;
  }
  if (is_shell() && !file) {
    keep_going_ = false;  // The shell itself goes on, but not the file that it reads.
    Shell{session, kind_, commands_, progress_, output_}.Run(handle_one);
    output_.Close();
    return std::ferror(stdout) != 0 ? kFailure : kSuccess;
  }
  const absl::Status read = Guarded(nullptr, [&] {
    InputFile input(file.value_or(file_.value_or("-")));
    ScriptSplitter splitter(input.name(), kind_);
    while (true) {
      const std::string_view line = input.ReadLine();
      if (!std::ranges::all_of(line.empty() ? splitter.Finish() : splitter.Feed(line),
                               handle_one) ||
          line.empty())
        return;
    }
  });
  if (!read.ok()) Finish(read);
  return exit_status_;
}

int StageTool::ForEachQuery(const std::function<absl::Status(Session&, const Query&)>& handle) {
  Session session(session_options_);
  if (!AddTablesTo(session)) return exit_status_;
  return ForEachOutcome(session, std::nullopt, [&](const Source&, const auto& query) {
    return query.ok() && query->has_value() ? handle(session, **query) : query.status();
  });
}

bool StageTool::AddTablesTo(Session& session) {
  const absl::Status status = tables_.AddTo(session);
  if (!status.ok()) Finish(status);
  return status.ok();
}

absl::StatusOr<std::optional<Query>> StageTool::Prepare(Session& session,
                                                        const Source& statement) const {
  const auto prepare = [&] {
    return reads_plans() ? absl::StatusOr<std::optional<Query>>(session.ReadPlan(statement))
                         : session.BindOrApply(statement);
  };
  if (!promql_.times_depend_on_series()) return prepare();
  const auto set_times = [&](const SeriesStorage& series) {
    return Guarded(&statement,
                   [&] { session.SetPromqlTimes(promql_.TimesOver(*series.schema())); });
  };
  if (reads_plans()) {
    // A plan may bring its own series, so it is read once to find them, and again with its times.
    session.SetPromqlTimes(std::nullopt);
    absl::StatusOr<std::optional<Query>> plan = prepare();
    if (!plan.ok() || (*plan)->tables.series == nullptr) return plan;
    const absl::Status status = set_times(*(*plan)->tables.series);
    return status.ok() ? prepare() : status;
  }
  const absl::StatusOr<SeriesStoragePtr> series = session.Series();
  if (!series.ok()) return series.status();
  const absl::Status status = set_times(**series);
  // A `load` needs no times, and may bring the samples that make them right.
  absl::StatusOr<std::optional<Query>> query = prepare();
  return query.ok() && query->has_value() && !status.ok() ? status : std::move(query);
}

int StageTool::ForEachOutcome(Session& session, const std::optional<std::string>& file,
                              const HandleOutcome& handle) {
  return ForEachStatement(session, file, [&](const Source& statement) {
    const absl::StatusOr<std::optional<Query>> query = Prepare(session, statement);
    if (is_shell() && query.ok() && !session.change().empty()) {
      const uint64_t rows = session.changed_rows();
      Remark(fmt::format("({} row{} {})", rows, rows == 1 ? "" : "s", session.change()));
    }
    return handle(statement, query);
  });
}

void StageTool::Print(std::string_view text) {
  progress_.Erase();
  if (std::exchange(needs_blank_line_, false)) std::fputc('\n', stdout);
  std::fwrite(text.data(), 1, text.size(), stdout);
  printed_ = true;
}

void StageTool::PrintLine(std::string_view line) {
  needs_blank_line_ = false;
  Print(line);
}

void StageTool::Remark(std::string_view line) {
  progress_.Erase();
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", line);
}

int StageTool::PrintLast(std::string_view text) {
  Print(text);
  Finish(absl::OkStatus());
  return exit_status_;
}

absl::Status StageTool::PrintIfOk(const absl::StatusOr<std::string>& text) {
  if (text.ok()) Print(*text);
  return text.status();
}

bool StageTool::Finish(const absl::Status& outcome) {
  progress_.Erase();
  needs_blank_line_ = printed_ && !is_shell();
  output_.Flush();
  ExitIfOutputFailed();
  if (outcome.ok()) return true;
  fmt::print(stderr, "{}\n", std::string(outcome.message()));
  exit_status_ = std::max<int>(exit_status_, absl::IsInternal(outcome) ? kMismatch : kFailure);
  return keep_going_;
}

int ReportFailure(std::string_view program, const absl::Status& status) {
  const std::string diagnostic(status.message());
  const bool has_place = DetailsOf(status).place().has_value();
  fmt::print(stderr, "{}{}\n", has_place ? "" : fmt::format("{}: ", program), diagnostic);
  return absl::IsInternal(status) ? kMismatch : kFailure;
}

}  // namespace qe::tools
