// A series of random native histograms.
#pragma once

#include <vector>

#include "engine/types/native_histogram.h"
#include "fuzz/generator/entropy.h"

namespace qe::fuzz {

// A counter mostly grows, and is sometimes reset. Now and then the layout changes. Custom bounds
// and bucket indexes come from small sets, so that those of two series partly agree.
std::vector<HistogramPtr> RandomHistograms(Entropy& entropy, size_t count, bool is_custom,
                                           bool is_gauge);

}  // namespace qe::fuzz
