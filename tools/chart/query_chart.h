// A PromQL query and its answer, as a section of a page.
#pragma once

#include <string>

#include "engine/session/query.h"
#include "engine/storage/promql_result.h"

namespace qe::tools {

// Series over time become lines. The samples of one instant become bars, as do the buckets of each
// histogram among them. A range vector's line breaks where its samples are over `lookback` apart.
std::string QueryChart(const Query& query, const PromqlResult& result, int64_t lookback);

}  // namespace qe::tools
