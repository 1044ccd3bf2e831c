// The formats with one sample on a line: OpenMetrics, Prometheus's exposition text, and what
// `promtool tsdb dump` prints.
#pragma once

#include <string_view>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/io/series_samples.h"

namespace qe {

// Timestamps count seconds if the text has a line `# EOF`, and otherwise milliseconds. A sample
// without one gets the newest in the text, or 0.
void ReadSampleLines(std::string_view text, ThreadPool& pool, std::vector<ReadSeries>& series);

}  // namespace qe
