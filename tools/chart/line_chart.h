// Series over time, as lines with a legend.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/types/sample.h"

namespace qe::tools {

// Returns HTML for the times from `first` to `last`. A line breaks at a NaN, at an infinity, and
// where two samples are more than `longest_step` apart. A histogram is drawn as its count.
std::string LineChart(std::span<const TimeSeries> series, int64_t first, int64_t last,
                      int64_t longest_step);

}  // namespace qe::tools
