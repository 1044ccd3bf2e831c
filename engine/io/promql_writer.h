// A PromQL answer as text.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/io/result.h"

namespace qe {

// The body of a response of Prometheus's HTTP API, with a line for each series.
void WriteApiResponse(const PromqlResult& result, ThreadPool& pool,
                      absl::FunctionRef<void(std::string_view)> write);

// A row for each sample: its series, its time in seconds and its value, all as text. A scalar or a
// string has no series.
Result Tabulated(const PromqlResult& result);

}  // namespace qe
