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
  // Position i is at start + i * step. The step is positive.
  CountedVector<ReadSample> Expand(std::string_view points, int64_t start, int64_t step);

 private:
  size_t room_ = kMaxExpandedPoints;
};

// The points of an `@st` line, which are durations.
void CheckStartOffsets(std::string_view points);

}  // namespace qe
