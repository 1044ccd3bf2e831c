// Writes what one rule gives at each evaluation.
#pragma once

#include <span>
#include <vector>

#include "absl/container/node_hash_map.h"

#include "tools/rules/recorded_series.h"

namespace qe::alerting {

class RuleOutput {
 public:
  // One of the rule's series. It is looked up once for many samples.
  struct Slot {
    GrowingSeries* series;
    int64_t written_at = INT64_MIN;
  };
  using Sample = std::pair<Slot*, double>;

  explicit RuleOutput(RecordedSeries& store) : store_(store) {}

  Slot* SlotOf(const Labels& labels);
  // A series that the last call wrote, and this one does not, gets a staleness marker. It so ends
  // at once, and not when the lookback has passed. Returns a series that already had another
  // value at this time, or null.
  StoredSeriesPtr Write(int64_t time, std::span<const Sample> samples);

 private:
  RecordedSeries& store_;
  absl::node_hash_map<Labels, Slot> slots_;
  std::vector<Slot*> written_last_;
};

}  // namespace qe::alerting
