// Classic histograms as native ones with custom buckets, for `load_with_nhcb`.
#pragma once

#include <span>
#include <vector>

#include "engine/io/series/samples.h"

namespace qe {

// For each family of series x_bucket, x_sum and x_count, returns a series x. It has a sample at
// each time at which a bucket has one. Throws a SeriesFault if a bucket counts less than the one
// below it.
std::vector<ReadSeries> NativeHistogramsOf(std::span<const ReadSeries> series);

}  // namespace qe
