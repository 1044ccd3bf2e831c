#include "tools/rules/testing/test_run.h"

#include <algorithm>
#include <cmath>

#include "engine/base/diff.h"
#include "engine/base/text.h"
#include "engine/types/metric_text.h"
#include "tools/rules/evaluation.h"

namespace qe::alerting {
namespace {

// One slip in a unit, as in `eval_time: 5y`, would otherwise run for hours.
constexpr int64_t kMaxEvaluations = 1'000'000;

std::vector<std::string> SortedYaml(const YamlTree& list) {
  std::vector<std::string> items;
  items.reserve(list.children.size());
  for (const YamlTree& item : list.children) items.push_back(BlockYaml(YamlTree::List({item}), 2));
  std::ranges::sort(items);
  return items;
}

// `fuzzily`, two floats may also be neighbours.
bool IsExpectedValue(double expected, double actual, bool fuzzily) {
  return IsSameSample(expected, actual) || expected == actual ||
         (fuzzily && std::nextafter(expected, actual) == actual);
}

class TestRun final : public RuleListener {
 public:
  TestRun(const TestFile& file, const RuleTest& test, Session& session)
      : file_(file),
        test_(test),
        environment_(session, test.input, session.options().promql, file.evaluation_interval),
        seen_(test.alert_checks.size()) {
    environment_.templates.external_labels = test.external_labels;
    environment_.templates.external_url = test.external_url;
    for (size_t i = 0; i < test.alert_checks.size(); ++i)
      checks_at_.emplace(EvaluationBefore(test.alert_checks[i].eval_time), i);
  }

  TestOutcome Run() && {
    try {
      const int64_t end = LastEvaluation();
      EvaluateRules(file_.groups, {Evaluator::kTest, test_.start, end, file_.evaluation_interval},
                    environment_, *this);
      // promtool loads the input only as far as the rules have run.
      environment_.store->set_now(end);
    } catch (const Error& error) {
      outcome_.errors.push_back(error);
      return std::move(outcome_);
    }
    for (size_t i = 0; i < seen_.size(); ++i) CompareAlerts(test_.alert_checks[i], seen_[i]);
    for (const ExpressionCheck& check : test_.expression_checks) {
      try {
        CompareSamples(check);
      } catch (const Error& error) {
        outcome_.errors.push_back(error);
      }
    }
    return std::move(outcome_);
  }

  void OnAlerts(const Rule& rule, int64_t time, const AlertStates& alerts) override {
    for (auto [check, end] = checks_at_.equal_range(time); check != end; ++check) {
      if (test_.alert_checks[check->second].alert_name != rule.name) continue;
      SeenAlerts& seen = seen_[check->second];
      for (const auto& [labels, alert] : alerts.active()) {
        if (alert.firing_since) {
          seen.firing.emplace(labels, ItemOf(rule, labels, alert));
        } else {
          seen.hints.insert(fmt::format("{} is only pending, since {}, and its rule has for: {}",
                                        FormatLabels(labels.With(kAlertName, "")),
                                        FormatDuration(alert.pending_since - test_.start),
                                        FormatDuration(rule.pending_for)));
        }
      }
    }
  }

  void OnFailure(const Rule& rule, int64_t time, const Error& error) override {
    throw rule.expression.node.Placed(
        {error.category(), fmt::format("{} fails at {}: {}", rule.Description(),
                                       FormatDuration(time - test_.start), error.what())});
  }

  void OnEnd(const Rule& rule, bool was_active, const AlertStates& /*alerts*/) override {
    if (was_active) outcome_.active_rules.insert(&rule);
  }

 private:
  // Of all the rules with the name that a check asks for.
  struct SeenAlerts {
    std::multimap<Labels, YamlTree> firing;
    std::set<std::string> hints;
  };

  int64_t EvaluationBefore(int64_t eval_time) const {
    return test_.start + eval_time - eval_time % file_.evaluation_interval;
  }

  int64_t LastEvaluation() const {
    int64_t last = 0;
    const auto extend = [&](const auto& check) {
      if (!file_.groups.empty() && check.eval_time / file_.evaluation_interval > kMaxEvaluations) {
        throw check.node["eval_time"].ErrorOf(
            fmt::format("this time is more than {} evaluations away", kMaxEvaluations),
            "raise evaluation_interval");
      }
      last = std::max(last, check.eval_time);
    };
    std::ranges::for_each(test_.alert_checks, extend);
    std::ranges::for_each(test_.expression_checks, extend);
    return EvaluationBefore(last);
  }

  YamlTree ItemOf(const Rule& rule, const Labels& labels, const Alert& alert) {
    TextMap label_texts;
    for (const auto& [name, value] : labels.pairs()) label_texts.emplace(name, value);
    TextMap annotations;
    environment_.templates.time = alert.seen_at;
    for (const auto& [name, text] : rule.annotations)
      annotations[name] = text.Expand(alert.sample_labels, alert.value, environment_.templates);
    return AlertItem(std::move(label_texts), annotations);
  }

  void CompareAlerts(const AlertCheck& check, const SeenAlerts& seen) {
    std::vector<YamlTree> actual;
    for (const auto& alert : seen.firing) actual.push_back(alert.second);
    Compare({check.node,
             check.alert_name,
             YamlTree::List(check.expected),
             YamlTree::List(std::move(actual)),
             {seen.hints.begin(), seen.hints.end()}},
            "exp_alerts", check.eval_time);
  }

  void CompareSamples(const ExpressionCheck& check) {
    const int64_t time = test_.start + check.eval_time;
    std::map<Labels, double> expected_values;
    Mismatch both{check.node, QuoteBriefly(Trim(check.expression.node.scalar)), YamlTree::List({}),
                  YamlTree::List({})};
    for (const TimeSeries& sample : check.expected) {
      expected_values[sample.labels] = sample.values[0];
      both.expected.children.push_back(SampleItem(sample.labels, sample.values[0]));
    }
    for (const TimeSeries& sample : environment_.querier.Run(check.expression, {time, time, 0})) {
      // A value that passes is shown as it was expected, so that neither a diff nor an update
      // touches it.
      double value = sample.values[0];
      const auto expected = expected_values.find(sample.labels);
      if (expected != expected_values.end() &&
          IsExpectedValue(expected->second, value, file_.compares_fuzzily))
        value = expected->second;
      both.actual.children.push_back(SampleItem(sample.labels, value));
    }
    Compare(std::move(both), "exp_samples", check.eval_time);
  }

  void Compare(Mismatch both, const std::string& key, int64_t eval_time) {
    if (SortedYaml(both.expected) == SortedYaml(both.actual)) return;
    both.expected.key = both.actual.key = key;
    both.subject += " at " + FormatDuration(eval_time);
    if (!test_.name.empty()) both.subject += ", in the test " + QuoteBriefly(test_.name);
    outcome_.mismatches.push_back(std::move(both));
  }

  const TestFile& file_;
  const RuleTest& test_;
  RuleEnvironment environment_;
  std::multimap<int64_t, size_t> checks_at_;  // The alert checks that see each evaluation.
  std::vector<SeenAlerts> seen_;              // For each alert check.
  TestOutcome outcome_;
};

}  // namespace

std::string Mismatch::Report() const {
  const auto text = [](const YamlTree& list) {
    return list.key + (list.children.empty() ? ": []\n" : ":\n") + Joined(SortedYaml(list), "");
  };
  const Note place = check.NoteOf("");
  std::string report = fmt::format("{}:{}: failed: {} (- expected, + actual)\n",
                                   Printable(place.file), place.line, Printable(subject));
  report += Diff(text(expected), text(actual));
  for (const std::string& hint : hints) report += Printable(hint) + '\n';
  return report;
}

TestOutcome RunTest(const TestFile& file, const RuleTest& test, Session& session) {
  return TestRun(file, test, session).Run();
}

}  // namespace qe::alerting
