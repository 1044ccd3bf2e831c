// Settles where the table in a CSV file ends, from the looks of its last lines and from its sums.
#pragma once

#include <optional>
#include <string>

#include "engine/io/csv/scanner.h"

namespace qe {

struct CsvTableEnd {
  std::optional<size_t> footer;  // Where the trailing lines that are not rows start.
  bool starts_with_totals = false;
  // A last row that stays, though it might not be meant as one, and what makes it doubtful.
  std::optional<size_t> doubtful_row;
  std::string doubt;
};

// It scans the file only if the first or last row looks like totals. Throws TextFault, also
// if a line could as well be a row as not.
CsvTableEnd FindTableEnd(CsvScanner scanner, ThreadPool& pool);

}  // namespace qe
