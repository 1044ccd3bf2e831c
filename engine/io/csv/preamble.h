// Finds the header of a CSV file below whatever stands above it: comments, a title, or the details
// that a bank puts on a statement.
//
//   # Exported 2025-03-16      a comment
//   Account,12345678           details, which an empty row sets apart
//
//   Date,Payee,Amount          the header
#pragma once

#include <optional>
#include <string_view>

#include "engine/io/csv/sample.h"

namespace qe {

// Each method takes the start of a line that is not blank, and returns the start of another. Each
// throws TextFault if a line could be read in two ways. `delimiter` is given if it is known.
class CsvPreamble {
 public:
  CsvPreamble(std::string_view text, const CsvDialect& dialect, std::optional<char> delimiter)
      : text_(text), dialect_(dialect), delimiter_(delimiter) {}

  // Past the lines that start with the comment mark. Without option comment that is `#`, or
  // the `//` or `%` that the first line has. The last such line stays if it is the header, as in
  // `#id,name`, or in a file without one, a row.
  size_t SkipComments(size_t begin, bool has_header) const;
  size_t SkipTitleAndDetails(size_t begin) const;

 private:
  CsvSample SampleAt(size_t at) const;
  size_t NextRecord(size_t at) const;
  bool IsHeaderNotComment(size_t line, size_t next) const;
  std::optional<size_t> SkipDetails(size_t begin) const;
  size_t SkipTitle(size_t begin) const;

  std::string_view text_;
  CsvDialect dialect_;
  std::optional<char> delimiter_;
};

// Where the first line from `begin` on that has more than white space starts, or else the end.
size_t SkipBlankLines(std::string_view text, size_t begin);

}  // namespace qe
