// A vector or a matrix, as Prometheus's HTTP API returns it.
#pragma once

#include <string_view>
#include <vector>

#include "engine/io/series/samples.h"

namespace qe {

// {"a": starts JSON, but {"a"} and {"a"="b"} name series.
bool StartsLikeJson(std::string_view text);

// A whole response, or only its array of results. Returns the response's warnings and infos.
std::vector<SeriesRemark> ReadSeriesJson(std::string_view text, std::vector<ReadSeries>& series);

}  // namespace qe
