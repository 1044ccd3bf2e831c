// How the oracle selects samples: by looking at each one, at each step.
#pragma once

#include <vector>

#include "engine/interpreter/promql/vectors.h"
#include "engine/storage/series_storage.h"

namespace qe::promql::stepwise {

// A range vector at one step: the series that have samples in (begin, end], or around it.
struct Window {
  int64_t begin;
  int64_t end;
  std::vector<TimeSeries> series;
  Extension extension = Extension::kNone;

  SampleWindow Of(const TimeSeries& one) const {
    return {one.times, one.values, one.start_times, begin, end, extension};
  }
};

class Selector {
 public:
  // Reads the series for all the steps of `grid`.
  Selector(const TimeRange& range, const SeriesScan& scan, const TimeGrid& grid,
           const SeriesStorage& storage, Byproducts& byproducts);

  size_t samples() const;
  Window WindowAt(int64_t time) const;
  Vector VectorAt(int64_t time, Span span) const;

 private:
  const TimeRange& range_;
  Byproducts& byproducts_;
  std::vector<StoredSeriesPtr> series_;
};

}  // namespace qe::promql::stepwise
