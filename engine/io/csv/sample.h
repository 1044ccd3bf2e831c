// What the first lines of a CSV table show: its delimiter, and whether it starts with a header.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/io/csv/looks.h"

namespace qe {

// A line that may be the header, and the next few rows. Empty rows and comments are left out.
class CsvSample {
 public:
  // The sample ends before any fault, which the reader will report when it gets there.
  CsvSample(std::string_view text, const CsvDialect& dialect, size_t begin);

  const std::vector<CsvLine>& lines() const { return lines_; }
  // The number of fields in the first line.
  size_t width() const { return lines_.empty() ? 0 : lines_[0].width(); }
  size_t filled() const { return lines_.empty() ? 0 : lines_[0].filled; }
  // Whether an empty row comes before the first line.
  bool starts_empty() const { return starts_empty_; }

  // Whether `line` is as wide as the first line, apart from delimiters at the end of either.
  bool IsAsWide(const CsvLine& line) const;
  bool IsEven() const;
  // Whether the first line has far fewer values than another, as a title does.
  bool IsSparse() const;
  // Whether the first line has numbers or dates just where the rows below it do.
  bool StartsWithData() const;
  // Whether any numbers on the first line are names too, as in "country,2023,2024" and "0,1,2".
  bool CouldBeNames() const;
  // Whether the second line names the columns and the first does not, as "Report,Sales" does not
  // above "Region,Amount". Any other word above numbers may be a value, such as "absent".
  bool HasNamesOnSecondLine() const;
  bool HasValueBelow(size_t column) const;
  // Whether most rows after the first line have a number or a date.
  bool HasMostlyDataBelow() const;
  // The shape of the rows from line `first` on, up to where a footer could start.
  RowShape ShapeFrom(size_t first) const;

 private:
  // Whether the first line's only year could be a quantity like those below it, and its words are
  // like those below them: "Ann,2023" over "Bo,1500", but not "Country,2023" over "Peru,1500".
  bool HasYearAmongItsLike() const;

  std::vector<CsvLine> lines_;
  size_t lines_before_gap_ = 0;  // Before the first empty row that follows a row.
  bool starts_empty_ = false;
};

// Of `,`, tab, `;` and `|`, the one that the first line of `text` has most of outside quotes.
char CommonestDelimiter(std::string_view text, char quote);
// The same for the line at `begin`, but it throws TextFault if another fits the rows too.
char FindDelimiter(std::string_view text, CsvDialect dialect, size_t begin);

}  // namespace qe
