// A result as CSV.
#pragma once

#include "engine/io/csv/line_writer.h"
#include "engine/io/result.h"
#include "engine/io/row_text.h"

namespace qe {

void WriteCsv(const ResultPieces& result, CsvStyle style, ThreadPool& pool, WriteText write);

}  // namespace qe
