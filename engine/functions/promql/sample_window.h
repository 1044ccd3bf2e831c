// The samples of one series that a range selector gives at one step.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/types/sample.h"

namespace qe::promql {

// A window may be extended to the samples around it, so that nothing needs to be extrapolated.
enum class Extension : uint8_t {
  kNone,
  kAnchored,  // An edge has the value of the last sample at or before it.
  kSmoothed,  // An edge has a value on the line between the samples on either side.
};

inline std::string_view KeywordOf(Extension extension) {
  return extension == Extension::kAnchored ? "anchored" : "smoothed";
}

struct SampleWindow {
  std::span<const int64_t> times;
  std::span<const double> values;
  std::span<const int64_t> start_times;  // May be empty, if no sample has one.
  // The samples lie in (begin, end]. With an extension, they also lie as far outside as the
  // lookback reaches.
  int64_t begin;
  int64_t end;
  Extension extension = Extension::kNone;
  int64_t now = 0;  // The step, which differs from `end` under an offset or an @.
  std::array<double, 2> parameters{};

  size_t size() const { return times.size(); }
  int64_t StartTimeAt(size_t i) const {
    return start_times.empty() ? kNoStartTime : start_times[i];
  }

  // The same window with only the samples from `first` on, and before `past`.
  SampleWindow Part(size_t first, size_t past) const {
    SampleWindow part = *this;
    part.times = times.subspan(first, past - first);
    part.values = values.subspan(first, past - first);
    if (!start_times.empty()) part.start_times = start_times.subspan(first, past - first);
    return part;
  }
};

}  // namespace qe::promql
