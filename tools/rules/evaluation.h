// Evaluates rules over a span of time, and writes their series.
#pragma once

#include <functional>
#include <span>

#include "tools/rules/alert_states.h"
#include "tools/rules/evaluation_order.h"
#include "tools/rules/recorded_series.h"

namespace qe::alerting {

struct Timetable {
  Evaluator evaluator = Evaluator::kTest;
  int64_t start = 0;
  int64_t end = 0;
  // For a server, this is the default of the groups, and they run at its multiples.
  int64_t interval = 0;
};

// Hears of each rule's evaluations in the order of time, but not of all rules at one time together.
class RuleListener {
 public:
  virtual ~RuleListener() = default;

  virtual void OnAlerts(const Rule& rule, int64_t time, const AlertStates& alerts) = 0;
  // The evaluations go on, unless this throws.
  virtual void OnFailure(const Rule& rule, int64_t time, const Error& error) = 0;
  // `was_active` says whether the rule ever fired, or recorded a sample.
  virtual void OnEnd(const Rule& rule, bool was_active, const AlertStates& alerts) = 0;
};

// Where rules run. The querier reads `store`.
struct RuleEnvironment {
  // A subquery without a step gets the interval.
  RuleEnvironment(Session& session, SeriesStoragePtr input, promql::Options options,
                  int64_t interval);
  RuleEnvironment(const RuleEnvironment&) = delete;
  RuleEnvironment& operator=(const RuleEnvironment&) = delete;

  std::shared_ptr<RecordedSeries> store;
  Querier querier;
  TemplateContext templates;
};

void EvaluateRules(std::span<const RuleGroup> groups, const Timetable& timetable,
                   RuleEnvironment& environment, RuleListener& listener);

}  // namespace qe::alerting
