// What planning may know of the series that PromQL reads, never their samples. The times are
// exact. The counts are estimates, in which a series that several files hold may count again.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace qe {

struct SeriesSchema {
  uint64_t series = 0;
  std::map<std::string, uint64_t, std::less<>> series_by_metric;
  // The times of the oldest and the newest sample, if there is one.
  int64_t oldest = 0;
  int64_t newest = 0;
  bool has_only_floats = false;  // True only if no sample is a native histogram.
};

using SeriesSchemaPtr = std::shared_ptr<const SeriesSchema>;

}  // namespace qe
