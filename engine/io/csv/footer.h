// Finds where the table in a CSV file ends, above any totals and closing remarks.
//
//   2025-03-15,Pay,50.00       the last row
//   Total,,30.00               a row of totals
//
//   For information only.      remarks
//
// A row that was cut short is no footer: it stays, and is an error.
#pragma once

#include <optional>
#include <string_view>

#include "engine/io/csv/header.h"

namespace qe {

inline constexpr size_t kMostFooterLines = 30;

// Offsets count from the start of the text that was searched.
struct CsvFooter {
  std::optional<size_t> remarks;  // Where they start.
  // The last row above them, if it has the look of totals. Only its numbers can tell whether it is.
  struct Totals {
    size_t begin;
    CsvLine line;
    std::optional<size_t> label;  // The field that says "Total". Without one, it has only numbers.
  };
  std::optional<Totals> totals;
  // The last row, if it is one sentence and otherwise empty. It is kept, since it could be data.
  std::optional<size_t> doubtful;
};

// `tail` is the file's last lines, from the start of one that is below the header.
CsvFooter FindFooter(std::string_view tail, const CsvHeader& header, const CsvDialect& dialect,
                     const FileOptions& options);

// Where the last `count` lines of `tail` start, not counting blank lines at its end. Empty if it
// has fewer.
std::optional<size_t> StartOfLastLines(std::string_view tail, size_t count);

// Whether a row that starts with this, such as "Total" or "Source: census", could pass for a
// footer.
bool MayStartFooter(std::string_view field);

}  // namespace qe
