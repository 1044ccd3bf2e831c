// The scrapes of a fleet of web services, which are the same on every run.
#pragma once

#include <cstdint>
#include <cstdio>

namespace qe::tools::bench {

inline constexpr size_t kSeriesOfTarget = 100;
inline constexpr int64_t kScrapeSeconds = 15;
// In Unix seconds. Each target's first scrape comes within one interval of it, and no scrape falls
// on a whole second.
inline constexpr int64_t kSeriesBegin = 1'700'006'400;

// Writes the series as OpenMetrics text.
void WriteGeneratedSeries(std::FILE* file, size_t targets, size_t samples);

}  // namespace qe::tools::bench
