#include "engine/io/tsdb/stored_histogram.h"

#include <utility>

#include "engine/io/tsdb/bytes.h"

namespace qe::tsdb {

void BucketIndexes::AddSpan(int64_t offset, uint64_t length, size_t most) {
  if (length > most || size() + length > most)
    throw Damage{"a histogram has more buckets than its data has room for"};
  if (!std::in_range<int32_t>(offset) || !std::in_range<int32_t>(next_ + offset) ||
      !std::in_range<int32_t>(next_ + offset + static_cast<int64_t>(length))) {
    throw Damage{"the index of a histogram's bucket is out of range"};
  }
  next_ += offset;
  for (uint64_t i = 0; i < length; ++i) indexes_.push_back(static_cast<int32_t>(next_++));
}

std::vector<NativeHistogram::Bucket> BucketIndexes::With(std::span<const double> counts) const {
  if (counts.size() != size()) throw Damage{"a histogram's spans do not fit its buckets"};
  std::vector<NativeHistogram::Bucket> buckets;
  buckets.reserve(size());
  for (size_t i = 0; i < size(); ++i) {
    if (counts[i] != 0) buckets.push_back({indexes_[i], counts[i]});
  }
  return buckets;
}

int32_t CheckedSchema(int64_t schema) {
  if (!std::in_range<int32_t>(schema)) throw Damage{"a histogram's schema is out of range"};
  return static_cast<int32_t>(schema);
}

void AppendHistogram(int64_t time, NativeHistogram histogram, TimeSeries& series, Charge& held) {
  if (IsStale(histogram.sum)) return series.Append(time, StaleMarker());
  // Functions turn each of these numbers into a sample, so none may pass for a marker or a pointer.
  const auto make_plain = [](double& number) {
    if (number != number) number = std::numeric_limits<double>::quiet_NaN();
  };
  for (double* number : {&histogram.count, &histogram.sum, &histogram.zero_count})
    make_plain(*number);
  for (auto* side : {&histogram.positive, &histogram.negative}) {
    for (NativeHistogram::Bucket& bucket : *side) make_plain(bucket.count);
  }
  if (const std::optional<std::string> problem = histogram.Problem())
    throw Damage{"a histogram is malformed: " + *problem};
  held.Add(histogram.bytes());
  const HistogramPtr shared = std::make_shared<const NativeHistogram>(std::move(histogram));
  series.Append(time, SampleOf(shared));
}

}  // namespace qe::tsdb
