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
#include "engine/io/csv/wording.h"

namespace qe {

inline constexpr size_t kMostFooterLines = 30;

// Offsets count from the start of the text that was searched.
struct CsvFooter {
  std::optional<size_t> remarks;  // Where they start.
  // The last row above them, if it has the look of totals. Only its numbers can tell whether it is.
  struct Totals {
    size_t begin;
    CsvLine line;
    TotalsLabel kind = TotalsLabel::kNone;  // Without a label, the row has only numbers.
    size_t label = 0;                       // The field that says "Total".
    bool is_apart = false;                  // A blank line is above it.
  };
  std::optional<Totals> totals;
  // The last row, if it is one sentence and otherwise empty. It is kept, since it could be data.
  std::optional<size_t> doubtful;
  // A line that is as likely to start the remarks as to be a row.
  std::optional<size_t> undecided;
};

// `tail` is the file's last lines, from the start of one that is below the header.
CsvFooter FindFooter(std::string_view tail, const CsvHeader& header, const CsvDialect& dialect,
                     const FileOptions& options);

// Where the last `count` lines of `tail` start, not counting blank lines at its end. Empty if it
// has fewer.
std::optional<size_t> StartOfLastLines(std::string_view tail, size_t count);

// Empty unless one of the fields is labelled like totals.
std::optional<CsvFooter::Totals> LabelledTotals(size_t begin, const CsvLine& line);

}  // namespace qe
