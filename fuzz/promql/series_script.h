// Series as the `load` blocks that make them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/storage/series.h"

namespace qe::fuzz {

// A blank line follows each block. No block can hold a sample before time 0, so those are left out.
std::string SeriesScript(std::span<const TimeSeries> series);

}  // namespace qe::fuzz
