// The series that PromQL reads, as a table for SQL.
#pragma once

#include <set>
#include <span>
#include <string>

#include "engine/storage/table.h"
#include "engine/types/sample.h"

namespace qe {

// A row for each sample that is no staleness marker: metric, labels, time, value,
// histogram if any sample is one, and a column for each label name, `more_labels` included. A time
// that no TIMESTAMP can hold is an `unsupported` error.
Table SamplesTable(std::span<const TimeSeries> all, std::string name = "samples",
                   const std::set<std::string>& more_labels = {});

}  // namespace qe
