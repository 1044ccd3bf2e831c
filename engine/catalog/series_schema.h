// What planning may know of the series that PromQL reads, never their samples. All of it is exact.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace qe {

struct SeriesSchema {
  uint64_t series = 0;
  std::map<std::string, uint64_t, std::less<>> series_by_metric;
  int64_t newest = 0;  // The time of the newest sample, if there is one.
  // Whether some sample is a native histogram or has a start time, so that a selector can fail.
  bool has_refused_samples = false;
};

using SeriesSchemaPtr = std::shared_ptr<const SeriesSchema>;

}  // namespace qe
