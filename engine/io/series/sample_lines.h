// The formats with one sample on a line: OpenMetrics, Prometheus's exposition text, and what
// `promtool tsdb dump` prints.
#pragma once

#include <string_view>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/catalog/series_source.h"
#include "engine/io/series/samples.h"

namespace qe {

// Timestamps count seconds if the text has a line `# EOF`, and otherwise milliseconds, unless
// `options` say seconds. A sample without one gets the option's time, or else the newest in the
// text. If the text has no timestamp at all, its samples are left at kNoTime.
void ReadSampleLines(std::string_view text, const SeriesOptions& options, ThreadPool& pool,
                     std::vector<ReadSeries>& series);

}  // namespace qe
