// A result as CSV: RFC 4180, with NULL as an empty field and the empty string as "".
#pragma once

#include "engine/io/result.h"
#include "engine/io/row_text.h"

namespace qe {

struct CsvStyle {
  char delimiter = ',';
  bool header = true;
  // Puts an apostrophe before whatever a spreadsheet would take for a formula.
  bool spreadsheet_safe = false;
  // Gives the file the mark of exact.h if the reader could otherwise misread it.
  bool marks_rows = false;
};

void WriteCsv(const Result& result, CsvStyle style, ThreadPool& pool, WriteText write);

}  // namespace qe
