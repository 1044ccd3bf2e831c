// The alerts of one rule, as they go from pending to firing to resolved.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "tools/rules/rule_file.h"

namespace qe::alerting {

struct Alert {
  int64_t pending_since = 0;
  std::optional<int64_t> firing_since;
  // The first evaluation without a sample, while `keep_firing_for` keeps the alert.
  std::optional<int64_t> missing_since;

  // The last sample that the expression gave for it, from which its annotations are made.
  int64_t seen_at = 0;
  Labels sample_labels;
  double value = 0;
  HistogramPtr histogram;  // Keeps `value` alive, if it is one.
};

struct AlertSample {
  const Labels* alert_labels;
  const Labels* sample_labels;
  double value;
};

class AlertStates {
 public:
  explicit AlertStates(const Rule& rule) : rule_(rule) {}

  // Takes what the expression gave at `time`. No two samples may have the same `alert_labels`.
  void Update(int64_t time, std::span<const AlertSample> samples);
  // Ends every alert, as Prometheus does when a rule has more than its limit.
  void ResolveAll();

  // The pending and the firing alerts by their labels, in no order.
  const absl::flat_hash_map<Labels, Alert>& active() const { return active_; }
  // The alerts that were firing until the last update.
  const std::vector<std::pair<Labels, Alert>>& resolved() const { return resolved_; }

 private:
  const Rule& rule_;
  absl::flat_hash_map<Labels, Alert> active_;
  std::vector<std::pair<Labels, Alert>> resolved_;
};

}  // namespace qe::alerting
