// Results through the Arrow C stream interface.
#pragma once

#include <memory>

#include "engine/io/arrow/abi.h"
#include "engine/io/result.h"

namespace qe {

// Parquet has only durations, which hold no months.
enum class ArrowIntervals : uint8_t { kMonthDayNano, kDuration };

// Fills `out`, which the caller must release. The stream keeps `result` alive, and its schema and
// batches own their memory. A PromQL result comes as the table that `--format csv` shows.
void ExportArrowStream(std::shared_ptr<const Result> result, ArrowArrayStream* out,
                       ArrowIntervals intervals = ArrowIntervals::kMonthDayNano);

}  // namespace qe
