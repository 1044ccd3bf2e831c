#include "tools/rules/evaluation.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "absl/container/flat_hash_set.h"

#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "tools/rules/rule_output.h"

namespace qe::alerting {
namespace {

// The most steps in one range query, which bounds the memory of its result.
constexpr int64_t kStepsInQuery = 2048;

promql::Options WithSubqueryStep(promql::Options options, int64_t step) {
  options.subquery_step = step;
  return options;
}

// The evaluations of one rule, in the order of time.
class RuleRun {
 public:
  RuleRun(const StagedRule& staged, const Timetable& timetable, RuleEnvironment& environment,
          RuleListener& listener)
      : rule_(*staged.rule),
        group_(*staged.group),
        environment_(environment),
        listener_(listener),
        writes_(staged.is_read || timetable.evaluator == Evaluator::kTest),
        labels_vary_(std::ranges::any_of(
            rule_.labels, [](const auto& label) { return label.second.syntax.may_vary; })),
        interval_(timetable.interval),
        next_(timetable.start),
        end_(timetable.end),
        output_(*environment.store),
        alerts_(rule_) {
    if (timetable.evaluator == Evaluator::kTest) return;
    if (group_.interval > 0) interval_ = group_.interval;
    next_ += (interval_ - next_ % interval_) % interval_;
  }

  int64_t next() const { return next_; }
  void End() { listener_.OnEnd(rule_, was_active_, alerts_); }

  void Advance(int64_t most_steps) {
    const int64_t steps = std::min(most_steps, (end_ - next_) / interval_ + 1);
    Evaluate(next_, steps);
    next_ += steps * interval_;
  }

 private:
  // A sample of the expression's result, with the index of its series.
  using Point = std::pair<size_t, double>;

  // What the rule makes of the series in one result.
  struct Renamed {
    std::vector<Labels> labels;
    std::vector<RuleOutput::Slot*> slots;  // Only for a recording rule.
    bool may_collide = true;               // False if no two of the labels are the same.
  };

  void Evaluate(int64_t first, int64_t steps) {
    const int64_t last = first + (steps - 1) * interval_;
    const int64_t offset = group_.query_offset;
    environment_.store->set_now(last);
    std::vector<TimeSeries> result;
    try {
      result = environment_.querier.Run(rule_.expression,
                                        {first - offset, last - offset, steps > 1 ? interval_ : 0});
    } catch (const Error& error) {
      const bool is_of_some_steps = error.category() == ErrorCategory::kRuntime;
      if (steps == 1 && is_of_some_steps) return listener_.OnFailure(rule_, first, error);
      if (steps == 1 || (!is_of_some_steps && error.category() != ErrorCategory::kLimit)) throw;
      // The other steps still count, and fewer of them may fit in memory.
      Evaluate(first, steps / 2);
      return Evaluate(first + steps / 2 * interval_, steps - steps / 2);
    }
    std::vector<std::vector<Point>> points(steps);
    for (size_t series = 0; series < result.size(); ++series) {
      for (size_t i = 0; i < result[series].times.size(); ++i) {
        points[(result[series].times[i] + offset - first) / interval_].emplace_back(
            series, result[series].values[i]);
      }
    }
    Renamed renamed = Rename(result);
    for (int64_t step = 0; step < steps; ++step)
      Take(first + step * interval_, points[step], result, renamed);
  }

  Renamed Rename(const std::vector<TimeSeries>& result) {
    Renamed renamed{std::vector<Labels>(result.size())};
    if (labels_vary_) return renamed;
    for (size_t i = 0; i < result.size(); ++i) {
      renamed.labels[i] = LabelsFor(result[i].labels, 0);
      if (!rule_.is_alert) renamed.slots.push_back(output_.SlotOf(renamed.labels[i]));
    }
    renamed.may_collide =
        absl::flat_hash_set<Labels>(renamed.labels.begin(), renamed.labels.end()).size() <
        result.size();
    return renamed;
  }

  Labels LabelsFor(const Labels& sample, double value) const {
    Labels labels = sample.With(kMetricName, rule_.is_alert ? "" : rule_.name);
    for (const auto& [name, text] : rule_.labels) {
      const std::string expanded =
          rule_.is_alert ? text.Expand(sample, value, environment_.templates) : text.node.scalar;
      if (!FitsInLabel(expanded))
        throw text.node.ErrorOf("this gives " + QuoteString(expanded) +
                                ", which no label can hold");
      labels = labels.With(name, expanded);
    }
    return rule_.is_alert ? labels.With(kAlertName, rule_.name) : labels;
  }

  // Carries out the evaluation at one time, at which the expression gave `points`.
  void Take(int64_t time, std::span<const Point> points, const std::vector<TimeSeries>& result,
            Renamed& renamed) {
    if (labels_vary_) {
      environment_.templates.time = time;
      for (const auto& [series, value] : points)
        renamed.labels[series] = LabelsFor(result[series].labels, value);
    }
    if (renamed.may_collide) {
      absl::flat_hash_set<Labels> seen;
      for (const Point& point : points) {
        const Labels& labels = renamed.labels[point.first];
        if (seen.insert(labels).second) continue;
        return FailAt(time, fmt::format("vector contains metrics with the same labelset after "
                                        "applying {} labels: {}",
                                        rule_.is_alert ? "alert" : "rule", FormatLabels(labels)));
      }
    }
    if (!rule_.is_alert) return Record(time, points, renamed);
    std::vector<AlertSample> samples;
    samples.reserve(points.size());
    for (const auto& [series, value] : points)
      samples.push_back({&renamed.labels[series], &result[series].labels, value});
    UpdateAlerts(time, samples);
  }

  void Record(int64_t time, std::span<const Point> points, const Renamed& renamed) {
    if (!IsWithinLimit(time, points.size())) return;
    std::vector<RuleOutput::Sample> samples;
    samples.reserve(points.size());
    for (const auto& [series, value] : points) samples.emplace_back(renamed.slots[series], value);
    Write(time, samples);
    was_active_ |= !points.empty();
  }

  void UpdateAlerts(int64_t time, std::span<const AlertSample> samples) {
    alerts_.Update(time, samples);
    if (!IsWithinLimit(time, alerts_.active().size())) {
      alerts_.ResolveAll();
    } else if (writes_) {
      WriteAlerts(time);
    }
    was_active_ = was_active_ || std::ranges::any_of(alerts_.active(), [](const auto& entry) {
                    return entry.second.firing_since.has_value();
                  });
    listener_.OnAlerts(rule_, time, alerts_);
  }

  void WriteAlerts(int64_t time) {
    std::vector<RuleOutput::Sample> samples;
    for (const auto& [labels, alert] : alerts_.active()) {
      const Labels with_state =
          labels.With("alertstate", alert.firing_since ? "firing" : "pending");
      samples.emplace_back(output_.SlotOf(with_state.With(kMetricName, kAlertsMetric)), 1);
      samples.emplace_back(output_.SlotOf(labels.With(kMetricName, kAlertsForStateMetric)),
                           std::floor(SecondsOf(alert.pending_since)));
    }
    Write(time, samples);
  }

  void Write(int64_t time, std::span<const RuleOutput::Sample> samples) {
    if (!std::exchange(has_written_, true))
      environment_.store->MarkFirstWrite(rule_.name, time - group_.query_offset);
    if (const StoredSeriesPtr series = output_.Write(time - group_.query_offset, samples)) {
      FailAt(time,
             "duplicate sample for timestamp: the input or another rule gives another value of " +
                 FormatSeriesName(series->labels));
    }
  }

  bool IsWithinLimit(int64_t time, size_t count) {
    if (group_.limit == 0 || count <= group_.limit) return true;
    FailAt(time, fmt::format("exceeded limit of {} with {} {}", group_.limit, count,
                             rule_.is_alert ? "alerts" : "series"));
    return false;
  }

  void FailAt(int64_t time, std::string message) {
    listener_.OnFailure(
        rule_, time, rule_.expression.node.Placed({ErrorCategory::kRuntime, std::move(message)}));
  }

  const Rule& rule_;
  const RuleGroup& group_;
  RuleEnvironment& environment_;
  RuleListener& listener_;
  bool writes_;       // Whether anything can read ALERTS and ALERTS_FOR_STATE.
  bool labels_vary_;  // Whether its label templates have to run at each evaluation.
  int64_t interval_;
  int64_t next_;
  int64_t end_;
  RuleOutput output_;
  AlertStates alerts_;
  bool was_active_ = false;
  bool has_written_ = false;
};

}  // namespace

RuleEnvironment::RuleEnvironment(Session& session, SeriesStoragePtr input, promql::Options options,
                                 int64_t interval)
    : store(std::make_shared<RecordedSeries>(std::move(input))),
      querier(session, store, WithSubqueryStep(options, interval)) {
  templates.query = [this](const std::string& text, int64_t time) {
    return querier.Run(text, time);
  };
}

void EvaluateRules(std::span<const RuleGroup> groups, const Timetable& timetable,
                   RuleEnvironment& environment, RuleListener& listener) {
  for (const Stage& stage : StagesOf(groups, timetable.evaluator)) {
    std::deque<RuleRun> runs;
    for (const StagedRule& rule : stage.rules)
      runs.emplace_back(rule, timetable, environment, listener);
    while (true) {
      const int64_t time = std::ranges::min_element(runs, {}, &RuleRun::next)->next();
      if (time > timetable.end) break;
      for (RuleRun& run : runs) {
        if (run.next() == time) run.Advance(stage.runs_as_range ? kStepsInQuery : 1);
      }
    }
    for (RuleRun& run : runs) run.End();
  }
}

}  // namespace qe::alerting
