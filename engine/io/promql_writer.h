// A PromQL answer as text.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/io/result.h"

namespace qe {

// The body of a response of Prometheus's HTTP API, with a line for each series.
void WriteApiResponse(const PromqlResult& result, ThreadPool& pool,
                      absl::FunctionRef<void(std::string_view)> write);

}  // namespace qe
