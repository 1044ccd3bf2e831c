// A seed's series. Their names are always the same, so that queries can be written to find them.
//
//   knob                                small numbers, for parameters
//   weight{job}
//   errors_total{job, instance}         a counter
//   temp{job, instance}                 a gauge
//   level{job, instance}                for some targets, so it collides with temp without names
//   old{job, instance}, new{...}        one after the other, so they merge without names
//   requests_total{job, instance, code}
//   latency_bucket{job, instance, le}   classic histograms, not all of them well formed
//   target_info, build_info             whose labels may change midway
//   {"a.b", job, instance, "c.d"}       with __type__ and __unit__
//
// In some seeds the counters and gauges hold native histograms, or have start times.
#pragma once

#include <vector>

#include "engine/types/sample.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

struct RandomSeries {
  explicit RandomSeries(Entropy& entropy);

  // Scrape i is at i * interval, or near it.
  int64_t interval;
  size_t scrapes;
  bool has_histograms;
  std::vector<TimeSeries> series;
};

}  // namespace qe::fuzz
