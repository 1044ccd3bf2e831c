// Results through the Arrow C stream interface.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/io/arrow/abi.h"
#include "engine/io/result.h"

namespace qe {

// The forms in which a column's intervals can be given. Parquet lacks the first.
enum class ArrowIntervals : uint8_t {
  kMonthDayNano,
  kDuration,          // Microseconds. It holds no months, and no days but those of 24 hours.
  kDurationWithDays,  // The same, marked to say that each whole day is one of the calendar.
  kText,              // As FormatExactly writes them, and marked as intervals.
};

// Fills `out`, which the caller must release. The stream keeps `result` alive, and its schema and
// batches own their memory. A PromQL result comes as the table that `--format csv` shows.
// `intervals` is empty, or has a form for each column that holds all of its intervals.
void ExportArrowStream(std::shared_ptr<const Result> result, ArrowArrayStream* out,
                       std::vector<ArrowIntervals> intervals = {});

// The same for rows that come in pieces. The stream calls `next_piece` whenever it needs more,
// until that returns null.
using NextPiece = std::function<std::shared_ptr<const ColumnarBatch>()>;
void ExportArrowStream(std::vector<ColumnDefinition> columns, NextPiece next_piece,
                       ArrowArrayStream* out, std::vector<ArrowIntervals> intervals = {});

}  // namespace qe
