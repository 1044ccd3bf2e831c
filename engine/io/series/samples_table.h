// The series that PromQL reads, as a table for SQL.
#pragma once

#include "engine/storage/series.h"
#include "engine/storage/table.h"

namespace qe {

// `samples`, with a row for each sample that is no staleness marker: metric, labels, time, value,
// and a column for each label name. A sample that no row can hold is an `unsupported` error.
Table SamplesTable(const SeriesSet& set);

}  // namespace qe
