// The points after a series' name in a `load` block, such as `1 _ 2+1x3 stale`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/io/series/samples.h"

namespace qe {

// A few bytes of `AxN` could otherwise ask for any amount of memory.
inline constexpr size_t kMaxExpandedPoints = 20'000'000;

// All the lines that one expander reads share the limit. Throws SeriesFaults.
class PointExpander {
 public:
  // Position i is at start + i * step. The step is positive. The result has no labels.
  ReadSeries Expand(std::string_view points, int64_t start, int64_t step);

  // The points of an `@st` line are durations from each position's time to its start time.
  std::map<int64_t, int64_t> ExpandStartTimes(std::string_view points, int64_t step);

 private:
  // Calls `expand` for each item that is no gap, with the time of its first point.
  template <typename ExpandItem>
  void ForEachRun(std::string_view points, int64_t start, int64_t step, ExpandItem expand);
  void TakeRoom(size_t samples, std::string_view item);

  size_t room_ = kMaxExpandedPoints;
};

}  // namespace qe
