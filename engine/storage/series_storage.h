// What PromQL reads its samples from: series in memory, or a folder that Prometheus wrote.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/catalog/series_schema.h"
#include "engine/functions/promql/matcher.h"
#include "engine/types/sample.h"

namespace qe {

// The times from `first` to `last`, with both.
struct TimeSpan {
  int64_t first = INT64_MIN;
  int64_t last = INT64_MAX;
};

// A TimeSeries that queries share. It has at least one sample.
struct StoredSeries {
  Labels labels;
  // Series that were scraped together have the same times. If they share one array, the engine
  // finds their windows only once.
  std::shared_ptr<const std::vector<int64_t>> times;
  std::vector<double> values;
  std::vector<int64_t> start_times;
  std::vector<HistogramPtr> histograms;
  bool has_markers = false;  // May be true of a series that has no staleness marker.

  TimeSeries Copy() const { return {labels, *times, values, start_times, histograms}; }
};

using StoredSeriesPtr = std::shared_ptr<const StoredSeries>;

// Queries on several threads may read one at once, and see the same samples throughout. Its methods
// throw an `input` Error if a file is damaged.
class SeriesStorage {
 public:
  virtual ~SeriesStorage() = default;

  virtual const SeriesSchemaPtr& schema() const = 0;

  // The series that all the matchers accept, in the order of their labels. Each has all of its
  // samples in `span`, and may have others too. A series with no sample there may be left out.
  virtual std::vector<StoredSeriesPtr> Select(std::span<const promql::Matcher> matchers,
                                              TimeSpan span, ThreadPool& pool) const = 0;

  // The labels of such series, in order, found without reading their samples.
  virtual std::vector<Labels> SelectLabels(std::span<const promql::Matcher> matchers,
                                           TimeSpan span) const = 0;

  // Every sample, in memory at once.
  std::vector<TimeSeries> CopyAll() const {
    ThreadPool this_thread(1);
    std::vector<TimeSeries> all;
    for (const StoredSeriesPtr& series : Select({}, {}, this_thread)) all.push_back(series->Copy());
    return all;
  }
};

using SeriesStoragePtr = std::shared_ptr<const SeriesStorage>;

}  // namespace qe
