// qe-rules backtest: its options, and what it prints.
#include <algorithm>
#include <cstdio>

#include "engine/base/text.h"
#include "engine/io/promql_table.h"
#include "engine/session/status.h"
#include "tools/rules/backtest/listing.h"
#include "tools/rules/backtest/timeline.h"
#include "tools/rules/commands.h"
#include "tools/shared/budget_flags.h"
#include "tools/shared/promql_flags.h"
#include "tools/shared/stage_tool.h"
#include "tools/shared/table_flags.h"

namespace qe::alerting {
namespace {

// A sample that is wrongly dated 1970 would otherwise start a run of hours.
constexpr int64_t kMaxBacktestSteps = 10'000'000;

struct BacktestFlags {
  // The choices of --format, in order.
  enum class Format : uint8_t { kTable, kCsv, kJson, kHtml };

  std::vector<std::string> paths;
  std::vector<std::string> old_paths;
  std::optional<tools::TimeFlag> start;
  std::optional<tools::TimeFlag> end;
  BacktestSettings settings{{.evaluator = Evaluator::kServer, .interval = 60'000}};
  Format format = Format::kTable;

  void AddTo(tools::CommandLine& command_line) {
    command_line.AddOption("RULES", "...", "Rule files",
                           [this](const std::string& path) { paths.push_back(path); });
    command_line.AddOption("--against", "OLD",
                           "List how the firings differ from those of this rule file; repeatable",
                           [this](const std::string& path) { old_paths.push_back(path); });
    tools::AddTimeFlag(command_line, "--start", "Such as -7d; default the oldest sample", start);
    tools::AddTimeFlag(command_line, "--end", "Default the newest sample", end);
    tools::AddDurationFlag(command_line, "--evaluation-interval",
                           "Of a group that gives none; default 1m", settings.timetable.interval);
    command_line.AddOption("--external-label", "NAME=VALUE", "For templates; repeatable",
                           [this](const std::string& text) { AddExternalLabel(text); });
    command_line.AddOption("--external-url", "URL", "For templates",
                           [this](const std::string& url) { settings.external_url = url; });
    command_line.AddChoice("--format", "Default table", {"table", "csv", "json", "html"}, format);
  }

  void AddExternalLabel(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos || !FitsInLabel(text))
      throw tools::UsageError{"expected NAME=VALUE"};
    settings.external_labels =
        settings.external_labels.With(text.substr(0, equals), text.substr(equals + 1));
  }
};

void SetBacktestTimes(const BacktestFlags& flags, const SeriesSchema& data, Timetable& timetable) {
  if (data.series == 0) Fail(ErrorCategory::kInput, std::nullopt, "the series have no samples");
  timetable.start = flags.start ? flags.start->Over(data) : data.oldest;
  timetable.end = flags.end ? flags.end->Over(data) : data.newest;
  const auto fail = [&](std::string_view problem) {
    throw Error(ErrorCategory::kInput,
                fmt::format("the backtest from {} to {} {}", FormatInstant(timetable.start),
                            FormatInstant(timetable.end), problem),
                std::nullopt,
                fmt::format("the samples are from {} to {}; set --start and --end",
                            FormatInstant(data.oldest), FormatInstant(data.newest)));
  };
  if (timetable.end < timetable.start) fail("ends before it starts");
  if (timetable.end < data.oldest || timetable.start > data.newest) fail("has no samples");
  if ((timetable.end - timetable.start) / timetable.interval > kMaxBacktestSteps)
    fail(fmt::format("has more than {} evaluations", kMaxBacktestSteps));
}

// Where there are no samples, an alert on absent() fires and no other does, so the list would
// mislead.
void NoteTimesWithoutSamples(const BacktestFlags& flags, const SeriesSchema& data,
                             const Timetable& timetable, const NoteHandler& on_note) {
  const auto note = [&](std::string_view side, int64_t time) {
    on_note({flags.paths[0], 1,
             fmt::format("the backtest reaches {} {}, where there are no samples", side,
                         FormatInstant(time))});
  };
  if (timetable.start <= data.oldest - timetable.interval) note("before", data.oldest);
  if (timetable.end >= data.newest + timetable.interval) note("past", data.newest);
}

// Returns the exit status.
int PrintBacktest(const BacktestFlags& flags, std::span<const RuleGroup> groups,
                  std::span<const RuleGroup> old_groups, const SeriesStoragePtr& input,
                  Session& session) {
  BacktestSettings settings = flags.settings;
  SetBacktestTimes(flags, *input->schema(), settings.timetable);
  NoteTimesWithoutSamples(flags, *input->schema(), settings.timetable, session.options().on_note);
  const bool compares = !flags.old_paths.empty();
  const Backtest old = RunBacktest(old_groups, input, settings, session);
  const Backtest backtest = RunBacktest(groups, input, settings, session);
  if (backtest.alert_names.empty())
    session.options().on_note({flags.paths[0], 1, "the rules have no alerts"});
  const std::vector<FiringChange> changes =
      compares ? CompareFirings(old.firings, backtest.firings) : std::vector<FiringChange>();
  using Format = BacktestFlags::Format;
  if (flags.format == Format::kHtml) {
    const std::string title = "Backtest of " + Joined(flags.paths, ", ") +
                              (compares ? " against " + Joined(flags.old_paths, ", ") : "");
    fmt::print("{}", TimelinePage(title, settings.timetable, backtest, compares ? &old : nullptr));
  } else {
    const ResultFormat format = flags.format == Format::kCsv    ? ResultFormat::kCsv
                                : flags.format == Format::kJson ? ResultFormat::kJson
                                                                : ResultFormat::kTable;
    fmt::print("{}",
               compares ? ListChanges(changes, format) : ListFirings(backtest.firings, format));
  }
  std::fflush(stdout);
  for (const Backtest* one : {&old, &backtest}) {
    for (const Error& failure : one->failures) fmt::print(stderr, "{}\n", failure.Diagnostic());
  }
  if (!backtest.failures.empty()) return tools::kFailure;
  return changes.empty() ? tools::kSuccess : tools::kMismatch;
}

absl::StatusOr<int> ReadAndBacktest(const BacktestFlags& flags, const tools::TableFlags& series,
                                    Session& session) {
  // The rules come first, so that a slip in them does not wait for the data.
  std::vector<RuleGroup> groups;
  std::vector<RuleGroup> old_groups;
  absl::Status status = Guarded(nullptr, [&] {
    groups = ReadRuleFiles(flags.paths, session.options().promql.features);
    old_groups = ReadRuleFiles(flags.old_paths, session.options().promql.features);
  });
  if (status.ok()) status = series.AddTo(session);
  if (!status.ok()) return status;
  const absl::StatusOr<SeriesStoragePtr> input = session.Series();
  if (!input.ok()) return input.status();
  return Guarded(nullptr, [&] {
    const WatchedWork watched = session.Watch();
    return PrintBacktest(flags, groups, old_groups, *input, session);
  });
}

}  // namespace

int BacktestCommand(int argc, char** argv) {
  tools::CommandLine command_line(
      "qe-rules backtest", "Lists when each alert would have fired on stored series.",
      "  qe-rules backtest --series /var/lib/prometheus --start -7d alerts.yml\n"
      "  qe-rules backtest --series dump.om --against old/alerts.yml alerts.yml\n"
      "  qe-rules backtest --series dump.om --format html alerts.yml > alerts.html");
  BacktestFlags flags;
  tools::TableFlags series;
  SessionOptions options;
  options.on_note = [](const Note& note) { fmt::print(stderr, "{}\n", note.Text()); };
  series.AddSeriesFlagsTo(command_line);
  flags.AddTo(command_line);
  tools::AddLookbackFlag(command_line, options.promql);
  tools::AddFeatureFlag(command_line, options.promql.features);
  command_line.AddNumber("--threads", "Default one for each usable core", 1, tools::kMaxThreads,
                         options.threads);
  tools::AddBudgetFlags(command_line, options.budget);
  if (const std::optional<int> status = command_line.Parse(argc, argv)) return *status;
  if (const std::optional<std::string> problem = series.Problem())
    return command_line.RefuseUsage(*problem);
  if (series.empty()) return command_line.RefuseUsage("give the data with --series");
  if (flags.paths.empty()) return command_line.RefuseUsage("give at least one rule file");
  Session session(options);
  const absl::StatusOr<int> status = ReadAndBacktest(flags, series, session);
  return status.ok() ? *status : tools::ReportFailure("qe-rules", status.status());
}

}  // namespace qe::alerting
