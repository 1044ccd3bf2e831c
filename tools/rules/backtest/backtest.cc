#include "tools/rules/backtest/backtest.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/text.h"
#include "engine/io/promql_table.h"

namespace qe::alerting {
namespace {

class FiringCollector final : public RuleListener {
 public:
  explicit FiringCollector(NoteHandler on_note) : on_note_(std::move(on_note)) {}

  void OnAlerts(const Rule& rule, int64_t time, const AlertStates& alerts) override {
    evaluated_.insert(&rule);
    for (const auto& [labels, alert] : alerts.resolved()) Add(rule, labels, alert, time);
  }

  void OnFailure(const Rule& rule, int64_t time, const Error& error) override {
    ++failures_.try_emplace(&rule, Failures{time, error.what()}).first->second.count;
  }

  void OnEnd(const Rule& rule, bool /*was_active*/, const AlertStates& alerts) override {
    for (const auto& [labels, alert] : alerts.active()) {
      if (alert.firing_since) Add(rule, labels, alert, std::nullopt);
    }
    if (rule.is_alert && !evaluated_.contains(&rule) && !failures_.contains(&rule))
      on_note_(rule.node.NoteOf(rule.Description() +
                                " never runs: its interval is longer than the backtest"));
    if (const auto failed = failures_.find(&rule); failed != failures_.end()) {
      const auto& [first_time, message, count] = failed->second;
      backtest_.failures.push_back(rule.expression.node.Placed(
          {ErrorCategory::kRuntime,
           fmt::format("{} fails in {} of its evaluations, first at {}: {}", rule.Description(),
                       count, FormatInstant(first_time), message)}));
    }
  }

  Backtest Finish() && {
    std::ranges::sort(backtest_.firings);
    return std::move(backtest_);
  }

 private:
  struct Failures {
    int64_t first_time;
    std::string message;
    size_t count = 0;
  };

  void Add(const Rule& rule, const Labels& labels, const Alert& alert,
           std::optional<int64_t> until) {
    // An alert that broke its group's limit just as it began was never sent.
    if (until == alert.firing_since) return;
    backtest_.firings.push_back(
        {*alert.firing_since, rule.name, labels.With(kAlertName, ""), alert.pending_since, until});
  }

  NoteHandler on_note_;
  Backtest backtest_;
  std::set<const Rule*> evaluated_;
  std::map<const Rule*, Failures> failures_;
};

struct RuleNames {
  std::set<std::string, std::less<>> alerts;
  std::set<std::string, std::less<>> records;

  explicit RuleNames(std::span<const RuleGroup> groups) {
    for (const RuleGroup& group : groups) {
      for (const Rule& rule : group.rules) (rule.is_alert ? alerts : records).insert(rule.name);
    }
  }

  // The rule for which a server would have written such a series, or "" if there is none.
  std::string_view operator()(const Labels& labels) const {
    const std::string_view metric = labels.Get(kMetricName);
    const bool is_of_alert = metric == kAlertsMetric || metric == kAlertsForStateMetric;
    const std::string_view rule = is_of_alert ? labels.Get(kAlertName) : metric;
    return (is_of_alert ? alerts : records).contains(rule) ? rule : std::string_view();
  }
};

// Either can be why an alert never fires, which would otherwise look like good news.
void NoteMissingAndReplacedMetrics(std::span<const RuleGroup> groups, const RuleNames& names,
                                   const SeriesSchema& input, const NoteHandler& on_note) {
  std::set<std::string> noted = {std::string(kAlertsMetric), std::string(kAlertsForStateMetric)};
  for (const RuleGroup& group : groups) {
    for (const Rule& rule : group.rules) {
      if (!rule.is_alert && input.series_by_metric.contains(rule.name) &&
          noted.insert(rule.name).second)
        on_note(rule.node.NoteOf("the rules' results replace the stored series of " + rule.name));
      for (const std::vector<promql::Matcher>& selector : rule.expression.selectors) {
        for (const promql::Matcher& matcher : selector) {
          const std::string& metric = matcher.text();
          if (matcher.label() == kMetricName && matcher.op() == promql::MatchOp::kEqual &&
              !input.series_by_metric.contains(metric) && !names.records.contains(metric) &&
              noted.insert(metric).second)
            on_note(rule.expression.node.NoteOf("there is no series of " + metric));
        }
      }
    }
  }
}

}  // namespace

Backtest RunBacktest(std::span<const RuleGroup> groups, const SeriesStoragePtr& input,
                     const BacktestSettings& settings, Session& session) {
  const RuleNames names(groups);
  NoteMissingAndReplacedMetrics(groups, names, *input->schema(), session.options().on_note);
  RuleEnvironment environment(session, input, session.options().promql,
                              settings.timetable.interval);
  environment.templates.external_labels = settings.external_labels;
  environment.templates.external_url = settings.external_url;
  environment.store->ReplaceInput(settings.timetable.start, names);
  FiringCollector collector(session.options().on_note);
  EvaluateRules(groups, settings.timetable, environment, collector);
  Backtest backtest = std::move(collector).Finish();
  backtest.alert_names.assign(names.alerts.begin(), names.alerts.end());
  return backtest;
}

}  // namespace qe::alerting
