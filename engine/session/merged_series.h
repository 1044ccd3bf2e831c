// Shows several stores of series as one, without copying them.
#pragma once

#include <vector>

#include "engine/storage/series_storage.h"

namespace qe {

// There is at least one part. A query fails with an `input` error if two parts have different
// values for a sample that it reads.
SeriesStoragePtr MergeSeries(std::vector<SeriesStoragePtr> parts);

}  // namespace qe
