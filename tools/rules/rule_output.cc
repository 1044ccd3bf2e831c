#include "tools/rules/rule_output.h"

namespace qe::alerting {

RuleOutput::Slot* RuleOutput::SlotOf(const Labels& labels) {
  const auto [slot, is_new] = slots_.try_emplace(labels);
  if (is_new) slot->second.series = &store_.SeriesWith(labels);
  return &slot->second;
}

StoredSeriesPtr RuleOutput::Write(int64_t time, std::span<const Sample> samples) {
  StoredSeriesPtr conflicting;
  for (const auto& [slot, value] : samples) {
    if (!slot->series->Add(time, value) && conflicting == nullptr)
      conflicting = slot->series->stored();
    slot->written_at = time;
  }
  for (const Slot* slot : written_last_) {
    if (slot->written_at != time) slot->series->Add(time, StaleMarker());
  }
  written_last_.clear();
  for (const Sample& sample : samples) written_last_.push_back(sample.first);
  return conflicting;
}

}  // namespace qe::alerting
