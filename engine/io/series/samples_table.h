// The series that PromQL reads, as a table for SQL.
#pragma once

#include <span>

#include "engine/storage/table.h"
#include "engine/types/sample.h"

namespace qe {

// `samples`, with a row for each sample that is no staleness marker: metric, labels, time, value,
// histogram if any sample is one, and a column for each label name. A time that no TIMESTAMP can
// hold is an `unsupported` error.
Table SamplesTable(std::span<const TimeSeries> all);

}  // namespace qe
