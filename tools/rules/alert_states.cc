#include "tools/rules/alert_states.h"

namespace qe::alerting {

void AlertStates::Update(int64_t time, std::span<const AlertSample> samples) {
  resolved_.clear();
  for (const AlertSample& sample : samples) {
    const auto [entry, is_new] = active_.try_emplace(*sample.alert_labels);
    Alert& alert = entry->second;
    if (is_new) alert.pending_since = time;
    if (!alert.firing_since && time - alert.pending_since >= rule_.pending_for)
      alert.firing_since = time;
    alert.missing_since.reset();
    alert.seen_at = time;
    alert.sample_labels = *sample.sample_labels;
    alert.value = sample.value;
    alert.histogram =
        IsHistogram(sample.value) ? HistogramIn(sample.value).shared_from_this() : nullptr;
  }
  if (active_.size() == samples.size()) return;
  for (auto next = active_.begin(); next != active_.end();) {
    const auto entry = next++;
    Alert& alert = entry->second;
    if (alert.seen_at == time) continue;
    if (alert.firing_since) {
      if (!alert.missing_since) alert.missing_since = time;
      if (time - *alert.missing_since < rule_.keep_firing_for) continue;
      resolved_.emplace_back(*entry);
    }
    active_.erase(entry);
  }
}

void AlertStates::ResolveAll() {
  for (const auto& entry : active_) {
    if (entry.second.firing_since) resolved_.emplace_back(entry);
  }
  active_.clear();
}

}  // namespace qe::alerting
