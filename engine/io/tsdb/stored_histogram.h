// A native histogram as chunks and the log store it. Its buckets are listed in spans, each of which
// skips some indexes and then has some buckets: the spans (-2, 2) and (3, 1) stand for the indexes
// -2, -1 and 3.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/types/sample.h"

namespace qe::tsdb {

// Everything here throws Damage for a histogram that cannot be.
class BucketIndexes {
 public:
  // No more than `most` buckets can follow in the data.
  void AddSpan(int64_t offset, uint64_t length, size_t most);

  size_t size() const { return indexes_.size(); }
  // The buckets with these counts, without the empty ones.
  std::vector<NativeHistogram::Bucket> With(std::span<const double> counts) const;

 private:
  std::vector<int32_t> indexes_;
  int64_t next_ = 0;
};

int32_t CheckedSchema(int64_t schema);

// Appends the histogram, or the staleness marker that its sum stands for. `held` is charged for it.
void AppendHistogram(int64_t time, NativeHistogram histogram, TimeSeries& series, Charge& held);

}  // namespace qe::tsdb
