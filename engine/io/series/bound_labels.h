// Gives a histogram's `le` and a summary's `quantile` one spelling, as Prometheus 3 does when it
// scrapes. Clients write the same bound as "1" or as "1.0", and a matcher compares text.
#pragma once

#include <span>
#include <string_view>

#include "engine/io/series/samples.h"

namespace qe {

// `comments` are the lines of the same file that start with #. As in Prometheus, only a
// `# TYPE` line makes a metric a histogram or a summary.
void NormalizeBoundLabels(std::span<const std::string_view> comments, std::span<ReadSeries> series);

}  // namespace qe
