// When alerts would have fired on stored series. Times count milliseconds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/rules/evaluation.h"

namespace qe::alerting {

struct Firing {
  int64_t from = 0;
  std::string alert;
  Labels labels;  // Without alertname.
  int64_t pending_since = 0;
  // The evaluation that resolved it. Empty if it still fires at the end.
  std::optional<int64_t> until;

  auto operator<=>(const Firing&) const = default;
};

struct Backtest {
  std::vector<Firing> firings;           // By time, and then by alert and labels.
  std::vector<std::string> alert_names;  // Of all the rules, whether they fired or not.
  // For each rule that failed, the first failure. A server would have skipped those evaluations.
  std::vector<Error> failures;
};

struct BacktestSettings {
  Timetable timetable;
  Labels external_labels;
  std::string external_url;
};

// The session's notes hear of metrics that the input lacks, and of those that the rules replace.
Backtest RunBacktest(std::span<const RuleGroup> groups, const SeriesStoragePtr& input,
                     const BacktestSettings& settings, Session& session);

}  // namespace qe::alerting
